package dev.lazaret.egress;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.PageAccess;
import dev.lazaret.document.Reason;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One fetch with all that it leads to. It holds the cookies, and counts the bytes. */
public final class Visit {
  private static final int MAX_NAVIGATIONS = 5;

  private final Fetcher fetcher;
  private final FetchScope scope;
  private final Cookies cookies = new Cookies();
  private final Set<WebAddress> navigations = new HashSet<>();
  private boolean opened;
  private long bytes;

  public Visit(Fetcher fetcher, FetchScope scope) {
    this.fetcher = fetcher;
    this.scope = scope;
  }

  /** Why a URL must wait for a person. One that is refused anyway is never put to anyone. */
  public Optional<Reason> held(String written) throws EgressException {
    WebAddress url = WebAddress.parse(written);
    if (scope.exempt().test(written)
        || (WebAddress.fragmentOf(written) == null && scope.exempt().test(url.toString()))) {
      return Optional.empty();
    }
    Fetcher.refuseIf(
        new UrlPolicy(fetcher.egress().parameters()).judgeRequest(written, url, scope));
    return scope.hold().apply(url);
  }

  /** Fetches the URL that the caller asked for. */
  public Fetcher.Page open(String written) throws EgressException {
    WebAddress url = WebAddress.parse(written);
    Fetcher.refuseIf(
        new UrlPolicy(fetcher.egress().parameters()).judgeRequest(written, url, scope));
    var access = new PageAccess(WebAddress.fragmentOf(written), false, false, true, false);
    Fetcher.Page page = new Redirects(url, url, access, null).page();
    opened = true;
    return page;
  }

  /**
   * Answers what a page asks for, whether it was just fetched or is read again from the store.
   *
   * @param blocked hears the origin and the cause of each request that policy refused
   */
  public Optional<PageTraffic> traffic(Arrival arrival, BiConsumer<String, Refusal> blocked) {
    Arrival.Fetched fetched = arrival.fetched();
    if (fetched == null) {
      return Optional.empty();
    }
    try {
      WebAddress url = WebAddress.parse(fetched.url());
      PageAccess access = fetched.access();
      if (access == null) {
        // Where the store does not say how a page was reached, it may be a portal's.
        boolean direct = url.origin().equals(WebAddress.parse(arrival.name()).origin());
        access = new PageAccess(null, true, true, direct, false);
      }
      var page = new Fetcher.Page(url, arrival.declaredType(), arrival.content(), access);
      return Optional.of(new PageTraffic(fetcher, this, page, blocked));
    } catch (EgressException noAddress) {
      return Optional.empty();
    }
  }

  /** All that was taken in: pages and their resources. */
  public long bytes() {
    return bytes;
  }

  /** Follows a page's navigation as a redirect. A stored page stays as it is. */
  Optional<Fetcher.Page> navigate(Fetcher.Page from, WebAddress url, ResourcePolicy policy)
      throws EgressException {
    if (!opened || navigations.size() == MAX_NAVIGATIONS || !navigations.add(url)) {
      throw new EgressException(Refusal.PAGE_BUDGET);
    }
    PageAccess before = from.access();
    boolean steered = before.steered() || !policy.isWritten(url);
    var access = new PageAccess(null, before.confidential(), false, before.direct(), steered);
    return Optional.of(new Redirects(from.url(), url, access, policy).page())
        .filter(page -> page.content().size() > 0);
  }

  FetchScope scope() {
    return scope;
  }

  Cookies cookies() {
    return cookies;
  }

  long bytesLeft() {
    return Math.min(fetcher.maxBytes(), scope.maxBytes() - bytes);
  }

  void spend(long more) {
    bytes += more;
  }

  /** The way to one page, and what each hop adds to the knowledge of it. */
  private final class Redirects {
    private final WebAddress first;
    private final @Nullable ResourcePolicy policy;
    private final HttpHop hop;
    private WebAddress last;
    private PageAccess access;

    Redirects(
        WebAddress from, WebAddress first, PageAccess access, @Nullable ResourcePolicy policy) {
      this.first = first;
      this.access = access;
      this.policy = policy;
      last = from;
      // Starting the embedded proxy is not the site's time.
      fetcher.tunnels().proxy();
      Instant deadline = Instant.now().plus(fetcher.egress().timeout().duration());
      hop =
          new HttpHop(
              fetcher.tunnels(), fetcher.egress().userAgent(), scope, deadline, cookies, false);
    }

    Fetcher.Page page() throws EgressException {
      HttpHop.Answer answer = fetcher.successful(Fetcher.follow(first, this::send));
      spend(answer.body().size());
      return new Fetcher.Page(answer.url(), answer.type(), answer.body(), access);
    }

    private HttpHop.Answer send(WebAddress url) throws EgressException {
      fetcher.checkHop(last, url, scope);
      if (policy != null) {
        Fetcher.refuseIf(policy.judgeRedirect(first, url));
      }
      // Another site must not be able to steer a signed-in request by redirecting to the portal.
      boolean direct = access.direct() && url.origin().equals(last.origin());
      Map<String, String> credentials = direct ? fetcher.credentials(url) : Map.of();
      fetcher.checkRobots(url, hop, credentials);
      HttpHop.Answer answer = fetcher.getWithBreaker(url, hop, credentials, bytesLeft());
      access =
          new PageAccess(
              access.fragment(),
              access.confidential() || answer.internal() || !credentials.isEmpty(),
              answer.internal(),
              direct,
              access.steered() || !url.authority().equals(last.authority()));
      last = url;
      return answer;
    }
  }
}
