package dev.lazaret.access;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Normalizes URLs for exemptions. It ignores only differences that a server cannot see, since an
 * agent could use any other to send data out.
 */
public final class CanonicalUrls {
  private static final Pattern PARTS = Pattern.compile("([^/?#]*//[^/?#]*)([^#]*)");

  private CanonicalUrls() {}

  /** What a page's script would see: the same with its fragment. */
  public static String withFragment(String url) {
    String[] parts = url.split("#", 2);
    return asSent(parts[0]) + (parts.length == 1 || parts[1].isEmpty() ? "" : "#" + parts[1]);
  }

  /** The spellings that an exempt URL covers: with its own fragment, and with none. */
  public static Stream<String> covered(String url) {
    return Stream.of(asSent(url), withFragment(url)).distinct();
  }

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
