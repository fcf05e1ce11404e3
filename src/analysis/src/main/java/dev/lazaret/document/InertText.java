package dev.lazaret.document;

import dev.lazaret.wire.MarkupSigns;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps our own cuts from making markup of scanned text, which is delivered unescaped. */
public final class InertText {
  private static final String MARK = "\\[(?:removed|masked): [a-z ]{1,30}]";

  /** Between these neighbours, a mark would be an image, a link or a link's definition. */
  private static final Pattern JOINT =
      Pattern.compile("!(?=" + MARK + ")|" + MARK + "(?=[(\\[])|(?m:^)[ >]*+" + MARK + "(?=:)");

  private static final Pattern CODE_DELIMITER = Pattern.compile("[`~\\\\\\n]");

  private InertText() {}

  /** The text, in a code block if a cut may have opened one that held markup. */
  public static String of(String text, boolean json, List<Cut> cuts) {
    if (cuts.isEmpty()) {
      return text;
    }
    String parted = JOINT.matcher(text).replaceAll("$0 ");
    boolean opened =
        !json
            && MarkupSigns.in(parted)
            && cuts.stream()
                .filter(cut -> cut.finding().action() == Finding.Action.REMOVED)
                .anyMatch(cut -> CODE_DELIMITER.matcher(cut.text()).find());
    return opened ? MarkdownText.fenced(parted, "") : parted;
  }
}
