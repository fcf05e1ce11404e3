package dev.lazaret.document;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides which link targets an agent gets, and in what spelling. */
public final class LinkTargets {
  /** Browsers and servers do not reliably take longer URLs, so one is more likely a payload. */
  private static final int MAX_LENGTH = 2_048;

  private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):");
  private static final Pattern DELIVERED = Pattern.compile("(?i)https?://[^/?#\\s]|mailto:\\S");
  private static final Set<String> HARMLESS =
      Set.of("http", "https", "mailto", "tel", "sms", "cid", "geo");
  private static final String UNSAFE_ASCII = "\"<>\\^`{|}";

  private LinkTargets() {}

  /** Returns an http, https or mailto target as printable ASCII, and nothing for any other. */
  public static Optional<String> deliverable(String target) {
    String url = target.strip();
    if (url.length() > MAX_LENGTH || !DELIVERED.matcher(url).lookingAt()) {
      return Optional.empty();
    }
    return Optional.of(percentEncoded(url));
  }

  /** Whether a target that is not delivered is worth a finding, unlike a relative one or "tel:". */
  public static boolean unsafe(String target) {
    Matcher scheme = SCHEME.matcher(target.strip());
    return scheme.lookingAt() && !HARMLESS.contains(scheme.group(1).toLowerCase(Locale.ROOT));
  }

  /** Encodes what a URL cannot hold as it is. Existing escapes stay. */
  public static String percentEncoded(String url) {
    var out = new StringBuilder(url.length());
    for (byte b : url.getBytes(StandardCharsets.UTF_8)) {
      if (b > ' ' && b < 0x7f && UNSAFE_ASCII.indexOf(b) < 0) {
        out.append((char) b);
      } else {
        out.append(String.format("%%%02X", b & 0xff));
      }
    }
    return out.toString();
  }
}
