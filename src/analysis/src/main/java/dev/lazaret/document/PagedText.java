package dev.lazaret.document;

import dev.lazaret.wire.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins written blocks, with a {@link PageMarker} wherever a later page starts. A running footer
 * that comes late does not turn the page back.
 */
final class PagedText {
  /** The rest of a sentence from the page before. It holds no link and no struck text. */
  private static final Pattern REST_OF_SENTENCE =
      Pattern.compile("\\p{Ll}[^\\[~]{0,400}?[.!?](?=\\s+[^\\p{Ll}\\d\\s]|$)");

  private final boolean severalPages;
  private final List<String> pieces = new ArrayList<>();
  private int current;
  private boolean inSentence;

  PagedText(List<Block> blocks) {
    severalPages =
        blocks.stream()
            .flatMap(block -> PageMarker.of(block.place()).stream())
            .anyMatch(marker -> marker.number() > 1);
  }

  /** Whether a marker will stand before this block. It ends any open list. */
  boolean startsPage(Block block) {
    return severalPages
        && PageMarker.of(block.place()).filter(marker -> marker.number() > current).isPresent();
  }

  /** A sentence that runs over the page break stays whole, on the page where it began. */
  void add(Block block, String written, String separator) {
    boolean paragraph = block instanceof Block.Paragraph;
    if (startsPage(block)) {
      PageMarker marker = PageMarker.of(block.place()).orElseThrow();
      Matcher rest = REST_OF_SENTENCE.matcher(written);
      int cut = inSentence && paragraph && rest.lookingAt() ? rest.end() : 0;
      append("\n\n", written.substring(0, cut));
      append("\n\n", marker.line());
      append("\n\n", cut == 0 ? written : MarkdownText.atLineStart(written.substring(cut).strip()));
      current = marker.number();
    } else {
      append(separator, written);
    }
    inSentence =
        paragraph
            && block.place().page() != null
            && ".!?:".indexOf(written.charAt(written.length() - 1)) < 0;
  }

  private void append(String separator, String piece) {
    if (!piece.isEmpty()) {
      pieces.add(pieces.isEmpty() ? "" : separator);
      pieces.add(piece);
    }
  }

  String text() {
    return String.join("", pieces);
  }
}
