package dev.lazaret.replies;

import dev.lazaret.text.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the markup with which a chat window would load something without a click. Nothing is
 * parsed: an image counts as remote unless its source is plainly a relative path or inline data.
 */
final class RemoteImages {
  private static final String LOCAL =
      "(?:data:image/(?:png|jpeg|gif|webp);base64,[\\w+/=]*+|cid:[\\w.@-]++|(?!//)[\\w./-]++)";

  private static final Pattern MARKDOWN = Pattern.compile("!\\[");

  private static final Pattern LOCAL_MARKDOWN =
      Pattern.compile("!\\[[^\\[\\]\\\\`<]{0,500}+]\\(" + LOCAL + "(?: \"[^\"\\\\]{0,200}+\")?\\)");

  /** Without one of these after it, "![" opens no image. A definition may also come before it. */
  private static final Pattern TARGET = Pattern.compile("]\\(");

  private static final Pattern HTML =
      Pattern.compile(
          "(?i)<(?:img|image|source|video|audio|iframe|frame|embed|object|link|script|use|feimage"
              + "|input|track|base|meta)[\\s/][^=]{0,500}+="
              + "|<[a-z][^<]{0,500}?[\\s/\"']background\\s*+="
              + "|(?<![a-z])(?:url|image-set)\\(\\s*+[\"']?(?:[a-z]++:|[/\\\\&])|@import\\s*+[\"']");

  private static final Pattern LOCAL_HTML =
      Pattern.compile(
          "(?i)<img(?: (?:src=\""
              + LOCAL
              + "\"|(?:alt|title|width|height)=\"[^\"<>]{0,200}+\")){1,5}+ ?/?>");

  private RemoteImages() {}

  static List<Range> in(String reply) {
    List<Range> found = new ArrayList<>();
    int lastTarget =
        reply.contains("]:")
            ? reply.length()
            : TARGET.matcher(reply).results().mapToInt(target -> target.start()).max().orElse(-1);
    add(reply, MARKDOWN.matcher(reply).region(0, Math.max(0, lastTarget)), LOCAL_MARKDOWN, found);
    add(reply, HTML.matcher(reply), LOCAL_HTML, found);
    return found;
  }

  private static void add(String reply, Matcher opening, Pattern local, List<Range> found) {
    while (opening.find()) {
      if (!local.matcher(reply).region(opening.start(), reply.length()).lookingAt()) {
        found.add(new Range(opening.start(), opening.end()));
      }
    }
  }
}
