package dev.lazaret.egress;

import dev.lazaret.document.LinkTargets;
import dev.lazaret.settings.HostPort;
import java.net.IDN;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An http or https URL in the one spelling that is judged and then sent. It has no fragment.
 *
 * @param target the path and query, as printable ASCII
 */
public record WebAddress(boolean secure, HostPort origin, String target) {
  /** Signed download links reach a few thousand characters; servers stop at about 8,000. */
  private static final int MAX_LENGTH = 8_000;

  private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):");
  private static final Pattern FORM = Pattern.compile("(?is)(https?)://([^/?#]*)([^#]*).*");
  private static final Pattern AUTHORITY =
      Pattern.compile("([^:\\[\\]]+|\\[[\\p{XDigit}:.]+\\])(?::(\\d{0,5}))?");
  private static final Pattern HOST = Pattern.compile("[\\w-]+(\\.[\\w-]+)*\\.?|\\[.+\\]");

  public static WebAddress parse(String text) throws EgressException {
    String url = text.strip();
    if (url.length() > MAX_LENGTH) {
      throw new EgressException(Refusal.URL_TOO_LONG);
    }
    Matcher parts = FORM.matcher(url);
    if (!parts.matches()) {
      boolean otherScheme =
          SCHEME.matcher(url).lookingAt() && !url.toLowerCase(Locale.ROOT).startsWith("http");
      throw new EgressException(otherScheme ? Refusal.SCHEME : Refusal.BAD_URL);
    }
    boolean secure = parts.group(1).equalsIgnoreCase("https");
    String target = LinkTargets.percentEncoded(parts.group(3));
    var address =
        new WebAddress(
            secure, origin(parts.group(2), secure), target.startsWith("/") ? target : "/" + target);
    // Percent-encoding can make it nine times as long.
    if (address.toString().length() > MAX_LENGTH) {
      throw new EgressException(Refusal.URL_TOO_LONG);
    }
    return address;
  }

  private static HostPort origin(String authority, boolean secure) throws EgressException {
    if (authority.contains("@")) {
      throw new EgressException(Refusal.USERINFO);
    }
    Matcher parts = AUTHORITY.matcher(authority);
    if (!parts.matches()) {
      throw new EgressException(Refusal.BAD_URL);
    }
    String host;
    try {
      host = IDN.toASCII(parts.group(1));
    } catch (IllegalArgumentException e) {
      throw new EgressException(Refusal.BAD_URL);
    }
    String digits = parts.group(2);
    int port = digits == null || digits.isEmpty() ? (secure ? 443 : 80) : Integer.parseInt(digits);
    if (host.length() > 253 || !HOST.matcher(host).matches() || port < 1 || port > 65_535) {
      throw new EgressException(Refusal.BAD_URL);
    }
    return new HostPort(host, port);
  }

  /** Resolves a Location header against this URL. */
  WebAddress resolve(String location) throws EgressException {
    String reference = location.strip();
    if (SCHEME.matcher(reference).lookingAt()) {
      return parse(reference);
    }
    try {
      return parse(
          new URL(new URL(toString()), reference.startsWith("?") ? path() + reference : reference)
              .toString());
    } catch (MalformedURLException e) {
      throw new EgressException(Refusal.BAD_URL);
    }
  }

  /** What follows the first number sign, which a server never sees and a page's script does. */
  static @Nullable String fragmentOf(String written) {
    String[] parts = written.strip().split("#", 2);
    return parts.length == 1 || parts[1].isEmpty() ? null : LinkTargets.percentEncoded(parts[1]);
  }

  /** The value of the Origin header. */
  String webOrigin() {
    return (secure ? "https://" : "http://") + authority();
  }

  public boolean isLoopback() {
    return host().matches("localhost|127(\\.\\d{1,3}){3}|::1");
  }

  public String host() {
    return origin.host();
  }

  String path() {
    return target.split("\\?", 2)[0];
  }

  String query() {
    return target.substring(Math.min(target.length(), path().length() + 1));
  }

  /** The value of the Host header. */
  String authority() {
    return origin.port() == (secure ? 443 : 80)
        ? origin.toString().replaceFirst(":\\d+$", "")
        : origin.toString();
  }

  @Override
  public String toString() {
    return webOrigin() + target;
  }
}
