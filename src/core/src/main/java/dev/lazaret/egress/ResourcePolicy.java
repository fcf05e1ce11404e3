package dev.lazaret.egress;

import dev.lazaret.wire.PageResources.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Judges the addresses that one page asks for. Safety rests on this class: a request's kind is the
 * worker's claim, so it can only narrow what the host's own knowledge of the page allows.
 */
final class ResourcePolicy {
  private static final Set<Kind> STATIC =
      EnumSet.of(Kind.STYLE, Kind.SCRIPT, Kind.IMAGE, Kind.FONT);

  private final Fetcher.Page page;
  private final FetchScope scope;
  private final UrlPolicy urls;
  private final List<String> assetHosts;
  private final WrittenAddresses anywhere = new WrittenAddresses();
  private final WrittenAddresses inPage = new WrittenAddresses();
  private final WrittenAddresses inAssets = new WrittenAddresses();

  ResourcePolicy(Fetcher.Page page, FetchScope scope, EgressSettings egress) {
    this.page = page;
    this.scope = scope;
    urls = new UrlPolicy(egress.parameters());
    assetHosts = egress.assetHosts();
    anywhere.add(page.url(), page.content());
    // An answer may repeat its own address, and so whatever a script put there.
    if (!page.access().steered()) {
      inPage.add(page.url(), page.content());
    }
  }

  /** Notes an answer that may name further assets, and the address that was asked for. */
  void served(WebAddress asked, HttpHop.Answer answer) {
    anywhere.add(answer.url(), answer.body());
    if (page.access().confidential() && isWritten(asked)) {
      inAssets.add(answer.url(), answer.body());
    }
  }

  Optional<Refusal> judge(WebAddress url, Kind kind) {
    if (scope.strict()) {
      boolean written = isOwn(url) ? anywhere.contains(url) : isWritten(url);
      return unless(kind == Kind.STYLE && written, Refusal.NOT_REGISTERED);
    }
    if (isOwn(url)) {
      return Optional.empty();
    }
    if (page.access().confidential()) {
      boolean allowed = STATIC.contains(kind) || kind == Kind.NAVIGATION;
      return unless(allowed && isWritten(url), Refusal.PRIVATE_PAGE);
    }
    return kind != Kind.DATA && isWritten(url) ? Optional.empty() : urls.judgeComposed(url, scope);
  }

  /** A portal may redirect wherever it is told to, so only a written address may lead out of it. */
  Optional<Refusal> judgeRedirect(WebAddress asked, WebAddress to) {
    return unless(
        !page.access().confidential() || isOwn(to) || isWritten(asked), Refusal.PRIVATE_PAGE);
  }

  /**
   * Another host's script could list a thousand addresses and spell a secret by its choice among
   * them, so for a confidential page its addresses count only at the operator's hosts for assets.
   */
  boolean isWritten(WebAddress url) {
    return page.access().confidential()
        ? inPage.contains(url) || (isAssetHost(url) && inAssets.contains(url))
        : anywhere.contains(url);
  }

  boolean isAssetHost(WebAddress url) {
    return HostPatterns.allow(assetHosts, url.host());
  }

  boolean isOwn(WebAddress url) {
    return url.secure() == page.url().secure() && url.origin().equals(page.url().origin());
  }

  private static Optional<Refusal> unless(boolean allowed, Refusal refusal) {
    return allowed ? Optional.empty() : Optional.of(refusal);
  }
}
