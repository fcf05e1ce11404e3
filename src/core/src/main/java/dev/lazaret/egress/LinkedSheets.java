package dev.lazaret.egress;

import dev.lazaret.wire.PageResources;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Fetches one page's style sheets until its budget is spent. Large sites link a few dozen. */
final class LinkedSheets implements PageResources {
  private static final int MAX_SHEETS = 40;
  private static final long MAX_BYTES = 8 << 20;
  private static final Duration MAX_TIME = Duration.ofSeconds(15);

  /** Fetches under the page's policy. */
  @FunctionalInterface
  interface Download {
    Fetcher.Page of(WebAddress url, Instant deadline, long maxBytes) throws EgressException;
  }

  private final Download download;
  private final BiConsumer<String, Refusal> blocked;
  private int sheetsLeft = MAX_SHEETS;
  private long bytesLeft = MAX_BYTES;
  private Duration timeLeft = MAX_TIME;

  LinkedSheets(Download download, BiConsumer<String, Refusal> blocked) {
    this.download = download;
    this.blocked = blocked;
  }

  @Override
  public synchronized Optional<Response> fetch(Request request) {
    String url = request.url();
    if (request.kind() != Kind.STYLE
        || !request.method().equals("GET")
        || sheetsLeft-- <= 0
        || timeLeft.isNegative()) {
      return Optional.empty();
    }
    Instant deadline = Instant.now().plus(timeLeft);
    try {
      Fetcher.Page sheet = download.of(WebAddress.parse(url), deadline, bytesLeft);
      bytesLeft -= sheet.content().size();
      return Optional.of(Response.ok(sheet.url().toString(), sheet.type(), sheet.content()));
    } catch (EgressException refused) {
      if (refused.refusal().blocked()) {
        blocked.accept(url, refused.refusal());
      }
      return Optional.empty();
    } finally {
      timeLeft = Duration.between(Instant.now(), deadline);
    }
  }
}
