package dev.lazaret.wire;

import java.util.regex.Pattern;

/**
 * Decides whether scanned text may hold markup, which a worker must then judge. It parses nothing
 * and takes linear time. In doubt, it sends the text to the worker.
 */
public final class MarkupSigns {
  /** The declared type of scanned text. */
  public static final String SCANNED_TYPE = "text/x-scanned; charset=utf-8";

  /** Elements that hide or run what follows them, even without attributes or an end tag. */
  public static final String OPAQUE_ELEMENTS =
      "script|style|template|noscript|noembed|noframes|iframe|details|dialog|datalist|canvas|svg";

  private static final String WEB = "(?:https?://|mailto:)";

  private static final Pattern SIGN =
      Pattern.compile(
          String.join(
              "|",
              // A comment, an end tag, a tag with attributes, or a link in angle brackets.
              "<(?:[!?]|\\\\?/[a-z]|(?:"
                  + OPAQUE_ELEMENTS
                  + ")>|(?!"
                  + WEB
                  + ")[a-z][\\w.+-]*+[\\s/\\\\:])",
              "!\\[",
              // A link whose target may have another scheme, however that is spelled.
              "][(:][\\s>]*+(?!<?" + WEB + ")(?:<|#\\s|[^\\s:&\\\\/#?)\\]]*+[:&\\\\])",
              // A control character or one of the above, escaped in JSON.
              "\\\\u00(?:[01]|21|3c|5b|5d)"),
          Pattern.CASE_INSENSITIVE);

  private MarkupSigns() {}

  /** Returns whether the text may hold HTML, a Markdown image or an unsafe link. */
  public static boolean in(String text) {
    var sign = SIGN.matcher(text);
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if ((c == '<' || c == '!' || c == ']' || c == '\\')
          && sign.region(at, text.length()).lookingAt()) {
        return true;
      }
    }
    return false;
  }
}
