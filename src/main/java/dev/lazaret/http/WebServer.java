package dev.lazaret.http;

import dev.lazaret.access.Denied;
import dev.lazaret.json.Json;
import dev.lazaret.settings.Faults;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Misuse;
import dev.lazaret.settings.Unavailable;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves routes on a bounded number of threads. No header or path ever reaches Camel or a log. */
public final class WebServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
  private static final Duration DRAIN = Duration.ofMinutes(3);

  /** A fetch and a slow archive can leave a connection quiet for long. */
  private static final int IDLE_SECONDS = 1_000;

  /**
   * The longest that the rest of a refused upload is discarded, so that its sender sees the answer.
   */
  private static final int LINGER_MILLIS = 10_000;

  private static final Map<String, String> SAFE_DEFAULTS =
      Map.of(
          "Cache-Control", "no-store",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");

  /** PEM files. */
  public record Tls(Path certificate, Path key) {}

  /** Hears of each answer, for metrics. */
  @FunctionalInterface
  public interface Observer {
    void answered(Route route, int status, Duration took);
  }

  private final Vertx vertx;
  private final ThreadPoolExecutor threads;
  private final Observer observer;
  private final HostPort address;

  /** Starts listening; port 0 takes a free one. */
  public WebServer(
      HostPort listen, @Nullable Tls tls, int maxThreads, List<Route> routes, Observer observer) {
    this.observer = observer;
    threads = new ThreadPoolExecutor(0, maxThreads, 1, TimeUnit.MINUTES, new SynchronousQueue<>());
    vertx =
        Vertx.vertx(
            new VertxOptions()
                .setEventLoopPoolSize(1)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    var options =
        new HttpServerOptions()
            .setIdleTimeout(IDLE_SECONDS)
            .setHttp2ClearTextEnabled(false)
            .setMaxChunkSize(1 << 16);
    if (tls != null) {
      options
          .setSsl(true)
          .setKeyCertOptions(
              new PemKeyCertOptions()
                  .setCertPath(tls.certificate().toString())
                  .setKeyPath(tls.key().toString()));
    }
    try {
      int port =
          await(
                  vertx
                      .createHttpServer(options)
                      .requestHandler(router(routes))
                      .listen(listen.port(), listen.host()))
              .actualPort();
      address = new HostPort(listen.host(), port);
    } catch (CompletionException e) {
      close();
      throw new Misuse(
          "Cannot listen on "
              + listen
              + " ("
              + e.getMessage()
              + "). Choose a free port, and check service.tls if it is set.",
          e);
    }
  }

  public HostPort address() {
    return address;
  }

  private Router router(List<Route> routes) {
    Router router = Router.router(vertx);
    for (Route route : routes) {
      router
          .route(HttpMethod.valueOf(route.method()), route.path().replaceAll("\\{(\\w+)\\}", ":$1"))
          .handler(call -> dispatch(route, call));
    }
    Map.of(
            400,
            Problem.badRequest("The request's path or query is malformed. Percent-encode it."),
            404,
            new Problem(404, "no-such-route", "There is no such route. See /openapi.json."),
            405,
            new Problem(
                405, "method-not-allowed", "This route takes another method. See /openapi.json."),
            500,
            ourFault())
        .forEach(
            (status, problem) ->
                router.errorHandler(status, call -> refuse(call.request(), problem)));
    return router;
  }

  private void dispatch(Route route, RoutingContext call) {
    Context loop = vertx.getOrCreateContext();
    var request =
        new Request(
            call.request(), Map.copyOf(call.pathParams()), new RequestBody(call.request(), loop));

    try {
      threads.execute(
          () -> {
            long started = System.nanoTime();
            Response response = answer(route, request);
            send(response, call.request());
            loop.runOnContext(now -> discardRest(call.request()));
            observer.answered(
                route, response.status(), Duration.ofNanos(System.nanoTime() - started));
          });
    } catch (RejectedExecutionException e) {
      refuse(call.request(), Problem.busy());
      observer.answered(route, 503, Duration.ZERO);
    }
  }

  private static Response answer(Route route, Request request) {
    try {
      return route.endpoint().answer(request);
    } catch (Problem problem) {
      return problem.response();
    } catch (Denied denied) {
      return new Problem(403, "forbidden", String.valueOf(denied.getMessage())).response();
    } catch (Misuse misuse) {
      return Problem.badRequest(String.valueOf(misuse.getMessage())).response();
    } catch (Unavailable outage) {
      LOG.error(String.valueOf(outage.getMessage()));
      return new Problem(
              503,
              "unavailable",
              "A part of the service is down; its log says which. Try again shortly.",
              Duration.ofSeconds(5))
          .response();
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError fault) {
      LOG.error("{} {} failed", route.method(), route.path(), Faults.withoutMessages(fault));
      return ourFault().response();
    }
  }

  private static Problem ourFault() {
    return new Problem(
        500, "internal-error", "Lazaret failed. Its log has the place; please report it.");
  }

  private static void send(Response response, HttpServerRequest request) {
    try {
      var body = new ResponseBody(head(response, request));
      response.body().writeTo(body);
      body.finish();
    } catch (IOException | RuntimeException fault) {
      LOG.warn("An answer broke off: {}", fault.getClass().getName());
      request.connection().close();
    }
  }

  /** Answers on the event loop, which must not wait. */
  private void refuse(HttpServerRequest request, Problem problem) {
    head(problem.response(), request).end(Json.write(problem.details()));
    discardRest(request);
  }

  private static HttpServerResponse head(Response response, HttpServerRequest request) {
    HttpServerResponse out = request.response().setStatusCode(response.status());
    SAFE_DEFAULTS.forEach(out::putHeader);
    response.headers().forEach(out::putHeader);
    return out;
  }

  private void discardRest(HttpServerRequest request) {
    if (!request.isEnded()) {
      long cutOff = vertx.setTimer(LINGER_MILLIS, late -> request.connection().close());
      request.handler(null).endHandler(end -> vertx.cancelTimer(cutOff)).resume();
    }
  }

  private static <T> T await(Future<T> future) {
    return future.toCompletionStage().toCompletableFuture().join();
  }

  /** Answers new requests with 503, finishes those in flight, and stops. */
  @Override
  public void close() {
    threads.shutdown();
    try {
      threads.awaitTermination(DRAIN.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    await(vertx.close());
  }
}
