package dev.lazaret.egress;

import dev.lazaret.wire.PageResources;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers the requests of one page until its budget is spent. A navigation is never answered: its
 * page is kept as {@link #next}, for another sandbox to read.
 */
public final class PageTraffic implements PageResources {
  /** So that one slow host does not take the time of all. */
  private static final Duration REQUEST_TIME = Duration.ofSeconds(10);

  private record Budget(int requests, long bytes, Duration time) {
    static final Budget FULL = new Budget(200, 32 << 20, Duration.ofSeconds(30));
    static final Budget STRICT = new Budget(40, 8 << 20, Duration.ofSeconds(15));
  }

  private final Fetcher fetcher;
  private final Visit visit;
  private final Fetcher.Page page;
  private final FetchScope scope;
  private final ResourcePolicy policy;
  private final Budget budget;
  private final BiConsumer<String, Refusal> blocked;
  private final Map<WebAddress, Optional<Response>> fromOthers = new HashMap<>();
  private final Map<String, Integer> refused = new TreeMap<>();
  private int requests;
  private long bytes;
  private Duration waited = Duration.ZERO;
  private boolean ended;
  private boolean mixed;
  private Fetcher.@Nullable Page next;

  PageTraffic(
      Fetcher fetcher, Visit visit, Fetcher.Page page, BiConsumer<String, Refusal> blocked) {
    this.fetcher = fetcher;
    this.visit = visit;
    this.page = page;
    this.blocked = blocked;
    FetchScope task = visit.scope();
    List<String> assets = task.strict() ? List.of() : fetcher.egress().assetHosts();
    scope = task.withHosts(Stream.concat(task.hosts().stream(), assets.stream()).toList());
    policy = new ResourcePolicy(page, task, fetcher.egress());
    budget = task.strict() ? Budget.STRICT : Budget.FULL;
  }

  /** The page that this one replaced itself with. */
  public Optional<Fetcher.Page> next() {
    return Optional.ofNullable(next);
  }

  /** How many requests got no answer, by reason code. */
  public Map<String, Integer> refused() {
    return new TreeMap<>(refused);
  }

  /** Whether the page may show another host's words. The operator's assets do not count. */
  public boolean mixed() {
    return mixed;
  }

  @Override
  public synchronized Optional<Response> fetch(Request request) {
    Instant started = Instant.now();
    String origin = "";
    try {
      WebAddress url = WebAddress.parse(request.url());
      origin = url.webOrigin() + "/";
      admit(url, request);
      if (request.kind() == Kind.NAVIGATION) {
        next = visit.navigate(page, url, policy).orElse(null);
        ended = next != null;
        return Optional.empty();
      }
      return policy.isOwn(url) ? download(url, request.kind()) : once(url, request.kind());
    } catch (EgressException failure) {
      refused.merge(failure.reason().code(), 1, Integer::sum);
      // Otherwise a script could try word after word, and learn the terms from what is refused.
      ended |= failure.refusal() == Refusal.CONFIDENTIAL_TERM;
      if (failure.refusal().blocked()) {
        blocked.accept(origin, failure.refusal());
      }
      return Optional.empty();
    } finally {
      waited = waited.plus(Duration.between(started, Instant.now()));
    }
  }

  private void admit(WebAddress url, Request request) throws EgressException {
    if (!request.method().equals("GET")) {
      throw new EgressException(Refusal.METHOD);
    }
    // Pictures come by the hundred, and must leave room for what decides the text.
    int share = request.kind() == Kind.IMAGE ? 2 : 1;
    if (ended
        || share * requests >= budget.requests()
        || share * bytes >= budget.bytes()
        || waited.multipliedBy(share).compareTo(budget.time()) >= 0) {
      throw new EgressException(Refusal.PAGE_BUDGET);
    }
    fetcher.checkDestination(url, scope);
    Fetcher.refuseIf(policy.judge(url, request.kind()));
    requests++;
  }

  /** Repeats of an address that may leave a confidential page could spell a secret. */
  private Optional<Response> once(WebAddress url, Kind kind) throws EgressException {
    if (fromOthers.putIfAbsent(url, Optional.empty()) == null) {
      fromOthers.put(url, download(url, kind));
    }
    return fromOthers.getOrDefault(url, Optional.empty());
  }

  private Optional<Response> download(WebAddress asked, Kind kind) throws EgressException {
    Duration left = budget.time().minus(waited);
    Instant deadline = Instant.now().plus(left.compareTo(REQUEST_TIME) < 0 ? left : REQUEST_TIME);
    boolean[] own = {true};
    HttpHop.Answer answer =
        Fetcher.follow(
            asked,
            url -> {
              fetcher.checkDestination(url, scope);
              Fetcher.refuseIf(policy.judgeRedirect(asked, url));
              // After the checks, since a host that is never dialled must keep its share.
              if (!scope.rateLimit().allowsResourceFrom(url.host())) {
                throw new EgressException(Refusal.HOST_RATE);
              }
              own[0] &= policy.isOwn(url);
              return send(url, own[0], kind, deadline);
            });
    bytes += answer.body().size();
    visit.spend(answer.body().size());
    boolean vouched = policy.isAssetHost(answer.url()) && kind != Kind.FRAME && kind != Kind.DATA;
    mixed |= answer.body().size() > 0 && !vouched && !answer.url().host().equals(page.url().host());
    if (kind == Kind.STYLE || kind == Kind.SCRIPT || kind == Kind.FRAME) {
      policy.served(asked, answer);
    }
    return Optional.of(
        new Response(
            answer.status(),
            answer.url().toString(),
            answer.type(),
            answer.forBrowser(),
            answer.body()));
  }

  /**
   * Only a request that never left the page's origin gets its credentials, its cookies and its
   * address. No circuit breaker hears of it, since a page could then shut others out of any host.
   */
  private HttpHop.Answer send(WebAddress url, boolean own, Kind kind, Instant deadline)
      throws EgressException {
    Map<String, String> headers = new HashMap<>();
    if (kind != Kind.FRAME) {
      headers.put("Accept", "*/*");
    }
    if (!own) {
      headers.put("Origin", page.url().webOrigin());
    }
    var hop =
        new HttpHop(
            fetcher.tunnels(),
            fetcher.egress().userAgent(),
            scope,
            deadline,
            own ? visit.cookies() : new Cookies(),
            !(own && page.access().internal()));
    return hop.get(
        url,
        headers,
        own && page.access().direct() ? fetcher.credentials(url) : Map.of(),
        Math.min(budget.bytes() - bytes, visit.bytesLeft()));
  }
}
