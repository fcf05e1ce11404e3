package dev.lazaret.egress;

import dev.lazaret.settings.HostPort;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks a URL before any look-up, because the URL itself can carry data out.
 *
 * @param parameters for a host pattern, the only query parameters allowed
 */
record UrlPolicy(Map<String, List<String>> parameters) {
  /** Addresses that an agent composes are short; longer ones come from links, which are exempt. */
  private static final int MAX_COMPOSED_LENGTH = 512;

  private static final int MAX_COMPOSED_QUERY = 256;

  /** Checks the host and the port. These are the only checks for a redirect. */
  static Optional<Refusal> judgeDestination(WebAddress url, FetchScope scope) {
    if (!HostPatterns.allow(scope.hosts(), url.host())) {
      return Optional.of(Refusal.HOST);
    }
    int port = url.origin().port();
    return port < 1_024 && port != 80 && port != 443 ? Optional.of(Refusal.PORT) : Optional.empty();
  }

  /** Checks a URL that the caller asked for, both as written and as parsed. */
  Optional<Refusal> judgeRequest(String written, WebAddress url, FetchScope scope) {
    Optional<Refusal> destination = judgeDestination(url, scope);
    if (destination.isPresent() || scope.exempt().test(written)) {
      return destination;
    }
    boolean exempt =
        scope.exempt().test(written.split("#", 2)[0]) || scope.exempt().test(url.toString());
    Optional<Refusal> refusal = exempt ? Optional.empty() : judgeComposed(url, scope);
    String fragment = WebAddress.fragmentOf(written);
    return fragment == null ? refusal : refusal.or(() -> judgeFragment(url, fragment, scope));
  }

  /** The page's script can read a fragment and send it on, so it counts as a query. */
  private Optional<Refusal> judgeFragment(WebAddress url, String fragment, FetchScope scope) {
    var asQuery = new WebAddress(true, new HostPort("", 443), "/?" + fragment);
    // An anchor or a route is no parameter.
    String pairs = fragment.contains("=") ? fragment.replaceFirst("^[^=]*\\?", "") : "";
    return judgeComposed(asQuery, parametersAllowed(url.host(), pairs), false, scope);
  }

  /** Checks a URL that an agent or a script put together. */
  Optional<Refusal> judgeComposed(WebAddress url, FetchScope scope) {
    // A name that the task lists in full is not the agent's choice.
    boolean hostComposed = scope.hosts().stream().noneMatch(url.host()::equalsIgnoreCase);
    return judgeComposed(url, parametersAllowed(url.host(), url.query()), hostComposed, scope);
  }

  private static Optional<Refusal> judgeComposed(
      WebAddress url, boolean parametersAllowed, boolean hostComposed, FetchScope scope) {
    if (scope.strict()) {
      return Optional.of(Refusal.NOT_REGISTERED);
    }
    if (ExfiltrationCheck.holdsTerm(url, scope.confidentialTerms())) {
      return Optional.of(Refusal.CONFIDENTIAL_TERM);
    }
    if (!parametersAllowed) {
      return Optional.of(Refusal.PARAMETER);
    }
    if (length(url.toString()) > MAX_COMPOSED_LENGTH || length(url.query()) > MAX_COMPOSED_QUERY) {
      return Optional.of(Refusal.URL_TOO_LONG);
    }
    return ExfiltrationCheck.carriesData(url, hostComposed)
        ? Optional.of(Refusal.DATA_IN_URL)
        : Optional.empty();
  }

  /**
   * Counts decoded characters, since one Japanese character takes nine when it is percent-encoded.
   */
  private static int length(String escaped) {
    return ExfiltrationCheck.percentDecoded(escaped).length();
  }

  private boolean parametersAllowed(String host, String pairs) {
    List<String> names =
        Stream.of(pairs.split("[&;]"))
            .filter(pair -> !pair.isEmpty())
            .map(pair -> pair.split("=", 2)[0])
            .toList();
    return parameters.entrySet().stream()
        .filter(entry -> HostPatterns.allow(List.of(entry.getKey()), host))
        .allMatch(entry -> entry.getValue().containsAll(names));
  }
}
