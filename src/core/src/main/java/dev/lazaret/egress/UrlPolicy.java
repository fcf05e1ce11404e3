package dev.lazaret.egress;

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

  /** Checks the host and the port. These are the only checks for a redirect or a style sheet. */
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
    if (destination.isPresent()
        || scope.exempt().test(written)
        || scope.exempt().test(url.toString())) {
      return destination;
    }
    if (scope.strict()) {
      return Optional.of(Refusal.NOT_REGISTERED);
    }
    if (ExfiltrationCheck.holdsTerm(url, scope.confidentialTerms())) {
      return Optional.of(Refusal.CONFIDENTIAL_TERM);
    }
    if (!parametersAllowed(url)) {
      return Optional.of(Refusal.PARAMETER);
    }
    if (length(url.toString()) > MAX_COMPOSED_LENGTH || length(url.query()) > MAX_COMPOSED_QUERY) {
      return Optional.of(Refusal.URL_TOO_LONG);
    }
    // A name that the task lists in full is not the agent's choice.
    boolean hostComposed = scope.hosts().stream().noneMatch(url.host()::equalsIgnoreCase);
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

  private boolean parametersAllowed(WebAddress url) {
    List<String> names =
        Stream.of(url.query().split("[&;]"))
            .filter(pair -> !pair.isEmpty())
            .map(pair -> pair.split("=", 2)[0])
            .toList();
    return parameters.entrySet().stream()
        .filter(entry -> HostPatterns.allow(List.of(entry.getKey()), url.host()))
        .allMatch(entry -> entry.getValue().containsAll(names));
  }
}
