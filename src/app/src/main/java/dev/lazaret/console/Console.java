package dev.lazaret.console;

import dev.lazaret.console.ui.Asset;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import dev.lazaret.pipeline.Station;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The pages under {@code /console}, for reviewers, operators and finance. */
public final class Console implements AutoCloseable {
  private final List<Route> routes = new ArrayList<>();
  private final ReplayJobs replays;

  public Console(Station station) {
    var guard = new SessionGuard(station.store());
    replays = new ReplayJobs(station);
    routes.add(new Route("GET", "/", request -> ConsoleUrl.of().redirect()));
    Stream.of(Asset.values()).map(Console::serving).forEach(routes::add);
    routes.addAll(new SignIn(guard).routes());
    routes.addAll(new OverviewPage(station.store()).routes(guard));
    routes.addAll(new DocumentList(station.store()).routes(guard));
    routes.addAll(new DocumentPage(station).routes(guard));
    routes.addAll(new DocumentActions(station).routes(guard));
    routes.addAll(new QueuePages(station).routes(guard));
    routes.addAll(new RulesPage(station).routes(guard));
    routes.addAll(new PackEditor(station, replays).routes(guard));
    routes.addAll(new PackVersions(station).routes(guard));
    routes.addAll(new ReplayPage(station, replays).routes(guard));
    routes.addAll(new ExamplesPage(station).routes(guard));
    routes.addAll(new Playground(station).routes(guard));
  }

  private static Route serving(Asset asset) {
    return new Route(
        "GET",
        asset.path(),
        request ->
            Response.text(200, asset.mediaType(), asset.content())
                .with("Cache-Control", "max-age=31536000, immutable"));
  }

  public List<Route> routes() {
    return List.copyOf(routes);
  }

  /** Stops the replays that are running. */
  @Override
  public void close() {
    replays.close();
  }
}
