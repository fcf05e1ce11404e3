package dev.lazaret.access;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Normalizes URLs for exemptions. It ignores only differences that a server cannot see, since an
 * agent could use any other to send data out.
 */
public final class CanonicalUrls {
  private static final Pattern PARTS = Pattern.compile("([^/?#]*//[^/?#]*)([^#]*)");

  private CanonicalUrls() {}

  /** What a server would receive: no fragment, and the scheme and host in lower case. */
  public static String asSent(String url) {
    Matcher parts = PARTS.matcher(url);
    if (!parts.lookingAt()) {
      return url;
    }
    String target = parts.group(2);
    return parts.group(1).toLowerCase(Locale.ROOT) + (target.startsWith("/") ? "" : "/") + target;
  }
}
