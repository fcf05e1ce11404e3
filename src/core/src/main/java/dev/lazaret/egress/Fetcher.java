package dev.lazaret.egress;

import dev.lazaret.document.PageAccess;
import dev.lazaret.settings.RecentCache;
import dev.lazaret.settings.Settings;
import dev.lazaret.wire.OutsideBytes;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a URL. It checks the URL of each redirect, adds the operator's credentials, and limits
 * size and time. The proxy, which never sees the URL, checks the IP address.
 */
public final class Fetcher {
  private static final int MAX_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final String NO_CONTACT =
      " Some sites turn away a client that names no contact. An operator can set egress.contact.";

  private final Settings settings;
  private final EgressSettings egress;
  private final Tunnels tunnels;
  private final long maxBytes;
  private final Predicate<String> blockedHost;
  private final RecentCache<CircuitBreaker> breakers = new RecentCache<>(512, Duration.ofHours(1));
  private final Robots robots = new Robots();

  /** A response, and where it was found. */
  public record Page(
      WebAddress url, @Nullable String type, OutsideBytes content, PageAccess access) {}

  /** Sends one request of a chain of redirects. */
  @FunctionalInterface
  interface Sender {
    HttpHop.Answer send(WebAddress url) throws EgressException;
  }

  /** No request goes to a host that {@code blockedHost} accepts, whatever led there. */
  public Fetcher(
      Settings settings,
      EgressSettings egress,
      Tunnels tunnels,
      long maxBytes,
      Predicate<String> blockedHost) {
    this.settings = settings;
    this.egress = egress;
    this.tunnels = tunnels;
    this.maxBytes = maxBytes;
    this.blockedHost = blockedHost;
  }

  public Page fetch(String written, FetchScope scope) throws EgressException {
    return new Visit(this, scope).open(written);
  }

  EgressSettings egress() {
    return egress;
  }

  Tunnels tunnels() {
    return tunnels;
  }

  long maxBytes() {
    return maxBytes;
  }

  /**
   * The credentials that a fetch may have sent: whole, without a scheme such as "Bearer", and as a
   * URL holds them. A portal can hand one on to the host that it redirects to.
   */
  public List<String> secretsSentFor(String asked) {
    String host;
    try {
      host = WebAddress.parse(asked).host();
    } catch (EgressException neverFetched) {
      return List.of();
    }
    return egress.credentials().stream()
        .filter(credential -> credential.host().host().equals(host))
        .map(credential -> credential.value().reveal(settings))
        .flatMap(value -> Stream.of(value, value.replaceFirst("^\\w+[ =]+(?=.{6})", "")))
        .flatMap(value -> Stream.of(value, URLEncoder.encode(value, StandardCharsets.UTF_8)))
        .distinct()
        .toList();
  }

  /** The first answer that is no redirect. */
  static HttpHop.Answer follow(WebAddress first, Sender sender) throws EgressException {
    WebAddress url = first;
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      HttpHop.Answer answer;
      try {
        answer = sender.send(url);
      } catch (EgressException refused) {
        throw redirects == 0 ? refused : refused.afterRedirectTo(url.host());
      }
      String location = answer.location();
      if (!REDIRECTS.contains(answer.status()) || location == null) {
        return answer;
      }
      url = url.resolve(location);
    }
    throw new EgressException(Refusal.TOO_MANY_REDIRECTS);
  }

  HttpHop.Answer successful(HttpHop.Answer answer) throws EgressException {
    if (answer.status() / 100 == 2 && answer.status() != 206) {
      return answer;
    }
    boolean turnedAway = answer.status() == 403 || answer.status() == 429;
    throw new EgressException(
        Refusal.HTTP_STATUS,
        answer.status(),
        turnedAway && egress.contact() == null ? NO_CONTACT : "");
  }

  void checkRobots(WebAddress page, HttpHop hop, Map<String, String> credentials)
      throws EgressException {
    if (!hop.scope().robots() || !egress.robots()) {
      return;
    }
    boolean[] direct = {true};
    Sender sender =
        url -> {
          checkHop(page, url, hop.scope());
          direct[0] &= url.origin().equals(page.origin()) && url.secure() == page.secure();
          return getWithBreaker(url, hop, direct[0] ? credentials : Map.of(), maxBytes);
        };
    robots.check(page, file -> successful(follow(file, sender)).body());
  }

  void checkHop(WebAddress from, WebAddress to, FetchScope scope) throws EgressException {
    checkDestination(to, scope);
    if (!to.host().equals(from.host()) && !scope.rateLimit().allowsRedirectTo(to.host())) {
      throw new EgressException(Refusal.HOST_RATE);
    }
  }

  void checkDestination(WebAddress url, FetchScope scope) throws EgressException {
    refuseIf(UrlPolicy.judgeDestination(url, scope));
    if (blockedHost.test(url.host())) {
      throw new EgressException(Refusal.BLOCKED_HOST);
    }
  }

  /** Without TLS, a credential is sent only to an address that the operator allowed by name. */
  Map<String, String> credentials(WebAddress url) {
    Map<String, String> headers = new HashMap<>();
    for (EgressSettings.Credential credential : egress.credentials()) {
      if (credential.host().equals(url.origin())
          && (url.secure() || egress.allowAddresses().contains(url.origin()))) {
        headers.put(
            Objects.requireNonNullElse(credential.header(), "Authorization"),
            credential.value().reveal(settings));
      }
    }
    return headers;
  }

  HttpHop.Answer getWithBreaker(
      WebAddress url, HttpHop hop, Map<String, String> credentials, long limit)
      throws EgressException {
    String key = url.origin().toString();
    CircuitBreaker breaker = breakers.obtain(key, () -> newBreaker(key));
    if (!breaker.tryAcquirePermission()) {
      throw new EgressException(Refusal.HOST_FAILING);
    }
    boolean failed = false;
    try {
      HttpHop.Answer answer = hop.get(url, Map.of(), credentials, limit);
      failed = answer.status() >= 500;
      return answer;
    } catch (EgressException refused) {
      failed = refused.refusal() == Refusal.UNREACHABLE || refused.refusal() == Refusal.TIMEOUT;
      throw refused;
    } finally {
      if (failed) {
        breaker.onError(0, TimeUnit.SECONDS, new EgressException(Refusal.UNREACHABLE));
      } else {
        breaker.onSuccess(0, TimeUnit.SECONDS);
      }
    }
  }

  /**
   * The breaker opens for half a minute after ten failures in a row, and then lets one request try.
   */
  private static CircuitBreaker newBreaker(String name) {
    return CircuitBreaker.of(
        name,
        CircuitBreakerConfig.custom()
            .slidingWindowSize(10)
            .minimumNumberOfCalls(10)
            .failureRateThreshold(100)
            .permittedNumberOfCallsInHalfOpenState(1)
            .waitDurationInOpenState(Duration.ofSeconds(30))
            .build());
  }

  static void refuseIf(Optional<Refusal> refusal) throws EgressException {
    if (refusal.isPresent()) {
      throw new EgressException(refusal.get());
    }
  }
}
