package dev.lazaret.worker.browser;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says whether a page has loaded an image that moves. Chromium cannot be made to stop one. */
final class AnimatedImages {
  /**
   * A GIF that loops or has a second frame, an animated PNG, WebP or AVIF, or an SVG that may hold
   * any.
   */
  private static final Pattern MOVES =
      Pattern.compile(
          "(?s)GIF8(?:.*?(?:NETSCAPE2|ANIMEXTS1)|(?>.*?!\\xf9\\x04).*?\\x00!\\xf9\\x04)"
              + "|.PNG.*?acTL|RIFF.*?ANIM|.{4}ftyp.{0,256}avis"
              + "|(?!GIF8|.PNG|RIFF|\\xff\\xd8|.{4}ftyp).*?(?i:animat|[<:]set\\b|data:|marquee|[\\\\\\x00]|&#)");

  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

  private final Set<String> still = new HashSet<>();

  /** Takes note of what the browser gets for an address. */
  void note(String url, byte[] content) {
    if (!MOVES.matcher(new String(content, StandardCharsets.ISO_8859_1)).lookingAt()) {
      still.add(url);
    }
  }

  /** Looks through a frame's resources. An image whose bytes are unknown may move. */
  boolean existIn(JsonNode tree) {
    for (JsonNode resource : tree.path("resources")) {
      if (resource.path("type").asText().equals("Image")
          && !resource.path("failed").asBoolean()
          && !resource.path("canceled").asBoolean()
          && !isStill(resource.path("url").asText())) {
        return true;
      }
    }
    // A frame may show an image as its whole document.
    return tree.at("/frame/mimeType").asText().matches("image/(?!svg).*")
        || tree.path("childFrames").valueStream().anyMatch(this::existIn);
  }

  private boolean isStill(String url) {
    if (url.startsWith("data:") && !still.contains(url)) {
      int comma = url.indexOf(',') + 1;
      String data =
          ESCAPE
              .matcher(url.substring(comma))
              .replaceAll(
                  hex ->
                      Matcher.quoteReplacement(
                          Character.toString(Integer.parseInt(hex.group(1), 16))));
      byte[] bytes = data.getBytes(StandardCharsets.ISO_8859_1);
      try {
        boolean base64 = url.substring(0, comma).matches("(?is).*;\\s*base64\\s*,");
        note(url, base64 ? Base64.getMimeDecoder().decode(bytes) : bytes);
      } catch (IllegalArgumentException e) {
        return false;
      }
    }
    return still.contains(url);
  }
}
