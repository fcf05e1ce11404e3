package dev.lazaret.pipeline;

import dev.lazaret.document.Arrival;
import dev.lazaret.egress.Fetcher;
import dev.lazaret.egress.PageTraffic;
import dev.lazaret.egress.Visit;
import java.util.Optional;

/**
 * Reads a file, and in place of a page the one that it navigates to. That one arrives as after a
 * redirect: it is admitted, scanned, and read in another sandbox. What the first worker said is
 * dropped, so no page can speak under another's name.
 */
record FollowNavigations(Download download, Admit admit, ScanForMalware scan, ReadInSandbox read) {
  Stage apply(Stage.Scanned file) {
    Arrival arrival = file.origin().arrival();
    Visit visit = file.context().visit();
    Optional<PageTraffic> traffic =
        visit == null ? Optional.empty() : visit.traffic(arrival, download.audit().ofPage(arrival));
    Stage result = read.apply(file, traffic.orElse(null));
    Optional<Fetcher.Page> next = traffic.flatMap(PageTraffic::next);
    if (next.isEmpty()) {
      return result;
    }
    Arrival moved = Download.arrived(arrival, next.get());
    Stage stage = admit.apply(new Stage.Arrived(file.context(), download.originOf(moved)));
    stage = stage instanceof Stage.Admitted admitted ? scan.apply(admitted) : stage;
    return stage instanceof Stage.Scanned scanned ? apply(scanned) : stage;
  }
}
