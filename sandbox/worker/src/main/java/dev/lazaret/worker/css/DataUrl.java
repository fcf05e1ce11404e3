package dev.lazaret.worker.css;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;

/** The content of a {@code data:} address. */
public record DataUrl(String type, byte[] bytes) {
  public static boolean is(String address) {
    return address.stripLeading().regionMatches(true, 0, "data:", 0, "data:".length());
  }

  public static Optional<DataUrl> parse(String address) {
    int comma = address.indexOf(',');
    if (!is(address) || comma < 0) {
      return Optional.empty();
    }
    String type = Term.lower(address.substring(address.indexOf(':') + 1, comma)).strip();
    // URLDecoder is made for forms: it takes "+" for a space and refuses a lone "%".
    String escaped =
        address.substring(comma + 1).replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    String content = URLDecoder.decode(escaped, StandardCharsets.UTF_8);
    try {
      return Optional.of(
          type.endsWith("base64")
              ? new DataUrl(type, Base64.getMimeDecoder().decode(content))
              : new DataUrl(type, content.getBytes(StandardCharsets.UTF_8)));
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
  }
}
