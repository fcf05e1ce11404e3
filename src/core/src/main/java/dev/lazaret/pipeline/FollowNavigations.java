package dev.lazaret.pipeline;

import dev.lazaret.document.Arrival;
import dev.lazaret.egress.Fetcher;
import dev.lazaret.egress.PageTraffic;
import dev.lazaret.egress.Visit;
import dev.lazaret.wire.PageResources;
import java.util.Optional;

/**
 * Reads a file, and in place of a page the one that it navigates to. That one arrives as after a
 * redirect: it is admitted, scanned, and read in another sandbox. The first worker gives no reply,
 * so no page can speak under another's name.
 */
record FollowNavigations(Download download, Admit admit, ScanForMalware scan, ReadInSandbox read) {
  /** Ends the reading of a page that has replaced itself, and with it that page's sandbox. */
  private static final class Navigated extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Fetcher.Page next;

    Navigated(Fetcher.Page next) {
      this.next = next;
    }
  }

  static PageResources untilNavigation(PageTraffic traffic) {
    return request -> {
      Optional<PageResources.Response> response = traffic.fetch(request);
      if (traffic.next().isPresent()) {
        throw new Navigated(traffic.next().get());
      }
      return response;
    };
  }

  Stage apply(Stage.Scanned file) {
    Arrival arrival = file.origin().arrival();
    Visit visit = file.context().visit();
    Optional<PageTraffic> traffic =
        visit == null ? Optional.empty() : visit.traffic(arrival, download.audit().ofPage(arrival));
    Arrival moved;
    try {
      return read.apply(file, traffic.orElse(null));
    } catch (Navigated navigated) {
      moved = Download.arrived(arrival, navigated.next);
    }
    Stage stage = admit.apply(new Stage.Arrived(file.context(), download.originOf(moved)));
    stage = stage instanceof Stage.Admitted admitted ? scan.apply(admitted) : stage;
    return stage instanceof Stage.Scanned scanned ? apply(scanned) : stage;
  }
}
