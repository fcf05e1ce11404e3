package dev.lazaret.egress;

import java.io.IOException;
import java.net.CookieManager;
import java.net.HttpCookie;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The cookies of one fetch. Those that answer a credential, or come from a non-public address, go
 * back only to that origin and on those terms, so a session never stands in for the credential.
 */
final class Cookies {
  /** A browser's limits, from RFC 6265. */
  private static final int MAX_LENGTH = 4_096;

  private static final int MAX_COOKIES = 180;

  private final Map<String, CookieManager> stores = new HashMap<>();
  private int kept;

  /** The cookies that go with one request. */
  record Jar(CookieManager store, WebAddress url) {
    /** The value of the Cookie header, which is empty where there is none. */
    String header() throws IOException {
      try {
        return String.join("; ", store.get(uri(), Map.of()).getOrDefault("Cookie", List.of()));
      } catch (URISyntaxException unusualHost) {
        return "";
      }
    }

    void keep(List<String> setCookies) throws IOException {
      try {
        store.put(uri(), Map.of("Set-Cookie", setCookies));
      } catch (URISyntaxException unusualHost) {
        // The store cannot name this host, so it has no cookies.
      }
    }

    private URI uri() throws URISyntaxException {
      return new URI(url.secure() ? "https" : "http", null, url.host(), -1, url.path(), null, null);
    }
  }

  Jar jar(WebAddress url, boolean signedIn, boolean internal) {
    String key = signedIn || internal ? signedIn + " " + url.origin() : "";
    return new Jar(stores.computeIfAbsent(key, any -> new CookieManager(null, this::accept)), url);
  }

  /** The JDK matches domains as RFC 6265 does only for a Netscape cookie with a leading dot. */
  private boolean accept(URI from, HttpCookie cookie) {
    String domain = "." + cookie.getDomain().replaceFirst("^\\.", "");
    String host = "." + from.getHost() + (from.getHost().contains(".") ? "" : ".local");
    cookie.setVersion(0);
    cookie.setDomain(domain);
    return host.endsWith(domain)
        && cookie.toString().length() <= MAX_LENGTH
        && kept++ < MAX_COOKIES;
  }
}
