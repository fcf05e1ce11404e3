package dev.lazaret.egress;

import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRules;
import crawlercommons.robots.SimpleRobotRules.RobotRulesMode;
import crawlercommons.robots.SimpleRobotRulesParser;
import dev.lazaret.settings.RecentCache;
import dev.lazaret.wire.OutsideBytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Obeys robots.txt (RFC 9309). Only a yes or a no comes out of the file. */
final class Robots {
  /** The size that the RFC asks a crawler to read. */
  private static final int READ_BYTES = 500 << 10;

  private final RecentCache<BaseRobotRules> known = new RecentCache<>(512, Duration.ofMinutes(10));

  /** Fetches a site's file. */
  @FunctionalInterface
  interface Download {
    OutsideBytes of(WebAddress url) throws EgressException;
  }

  void check(WebAddress page, Download download) throws EgressException {
    var file = new WebAddress(page.secure(), page.origin(), "/robots.txt");
    BaseRobotRules rules = known.get(file.toString()).orElse(null);
    if (rules == null) {
      rules = known.put(file.toString(), load(file, download));
    }
    if (!rules.isAllowed(page.toString())) {
      throw new EgressException(Refusal.ROBOTS);
    }
  }

  private static BaseRobotRules load(WebAddress file, Download download) throws EgressException {
    try (InputStream in = download.of(file).open(OutsideBytes.Purpose.ROBOTS_FILE)) {
      return new SimpleRobotRulesParser(Long.MAX_VALUE, 0)
          .parseContent(
              file.toString(),
              in.readNBytes(READ_BYTES),
              "text/plain",
              List.of(HttpHop.AGENT.toLowerCase(Locale.ROOT)));
    } catch (EgressException refused) {
      // The RFC counts any 4xx, and endless redirects, as no file. S3 answers 403 for a missing
      // one.
      if (refused.status() / 100 == 4 || refused.refusal() == Refusal.TOO_MANY_REDIRECTS) {
        return new SimpleRobotRules(RobotRulesMode.ALLOW_ALL);
      }
      throw refused;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
