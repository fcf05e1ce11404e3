package dev.lazaret.egress;

import dev.lazaret.document.Context;
import dev.lazaret.document.Reason;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The hosts, URLs and amount of data that one caller may fetch.
 *
 * @param exempt says whether a URL is known not to be the agent's invention: registered by the
 *     issuer, or a link in one of the task's fetched or mailed documents
 * @param strict only exempt URLs are fetched
 * @param robots obey robots.txt, unless the operator turned that off
 * @param maxBytes what is left of the caller's budget
 * @param hold asked last about a URL that the agent composed, and says why it must wait
 */
public record FetchScope(
    Context context,
    List<String> hosts,
    Predicate<String> exempt,
    boolean strict,
    List<String> confidentialTerms,
    boolean robots,
    long maxBytes,
    RequestRateLimit rateLimit,
    Function<WebAddress, Optional<Reason>> hold) {
  /** A scope without rate limits. */
  public FetchScope(
      Context context,
      List<String> hosts,
      Predicate<String> exempt,
      boolean strict,
      List<String> confidentialTerms,
      boolean robots,
      long maxBytes) {
    this(
        context,
        hosts,
        exempt,
        strict,
        confidentialTerms,
        robots,
        maxBytes,
        RequestRateLimit.UNLIMITED,
        url -> Optional.empty());
  }

  public FetchScope at(RequestRateLimit limits) {
    return new FetchScope(
        context, hosts, exempt, strict, confidentialTerms, robots, maxBytes, limits, hold);
  }

  public FetchScope heldBy(Function<WebAddress, Optional<Reason>> guard) {
    return new FetchScope(
        context, hosts, exempt, strict, confidentialTerms, robots, maxBytes, rateLimit, guard);
  }

  /** Returns the scope for a URL that a person typed, which is as open as a browser's. */
  public static FetchScope typedBy(Context person) {
    return new FetchScope(
        person, HostPatterns.ANY, url -> true, false, List.of(), false, Long.MAX_VALUE);
  }

  FetchScope withHosts(List<String> others) {
    return new FetchScope(
        context, others, exempt, strict, confidentialTerms, robots, maxBytes, rateLimit, hold);
  }
}
