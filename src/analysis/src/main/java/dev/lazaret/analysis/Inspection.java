package dev.lazaret.analysis;

import dev.lazaret.document.Checks;
import dev.lazaret.document.Finding;
import dev.lazaret.wire.Format;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the malware scan and the sandbox went for one file.
 *
 * @param findings the malware scanner's
 * @param sandboxStart absent, like {@code format}, until a sandbox has run
 * @param refusedRequests how many of a page's requests got no answer, by reason code
 */
public record Inspection(
    Checks.Malware malware,
    Checks.@Nullable Scanner scanner,
    List<Finding> findings,
    @Nullable String sandboxStart,
    long sandboxMillis,
    @Nullable Format format,
    Map<String, Integer> refusedRequests) {

  public static final Inspection NONE = scanned(Checks.Malware.INCOMPLETE, null);

  public static Inspection scanned(Checks.Malware malware, Checks.@Nullable Scanner scanner) {
    return new Inspection(malware, scanner, List.of(), null, 0, null, Map.of());
  }

  public Inspection with(Checks.Malware result, Finding... found) {
    List<Finding> all = Stream.concat(findings.stream(), Stream.of(found)).toList();
    return new Inspection(
        result, scanner, all, sandboxStart, sandboxMillis, format, refusedRequests);
  }

  public Inspection readAs(@Nullable Format type, @Nullable String start, long millis) {
    return new Inspection(malware, scanner, findings, start, millis, type, refusedRequests);
  }

  public Inspection withRefused(Map<String, Integer> requests) {
    return new Inspection(
        malware, scanner, findings, sandboxStart, sandboxMillis, format, requests);
  }
}
