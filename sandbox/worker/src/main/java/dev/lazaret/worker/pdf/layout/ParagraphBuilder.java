package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Turns the lines of one column into headings, paragraphs and list items. */
final class ParagraphBuilder {
  private static final Pattern SECTION_NUMBER = Pattern.compile("\\d+(\\.\\d+)*\\.? \\p{Lu}.*");
  private static final Pattern BROKEN_WORD = Pattern.compile("\\p{Ll}[-‐]\\z");

  /**
   * A column narrower than this many font sizes is an address or a label, and keeps its line
   * breaks.
   */
  private static final float MIN_WRAPPING_WIDTH = 14;

  private final List<ElementRow> lines;
  private final float margin;
  private final float leftMargin;
  private final float usualPitch;

  private ParagraphBuilder(List<ElementRow> lines) {
    this.lines = lines;
    margin = (float) lines.stream().mapToDouble(line -> line.box().right()).max().orElse(0);
    leftMargin = (float) lines.stream().mapToDouble(line -> line.box().x()).min().orElse(0);
    var pitches = new ArrayList<Float>();
    for (int i = 1; i < lines.size(); i++) {
      pitches.add(pitch(i));
    }
    pitches.sort(null);
    usualPitch = pitches.size() < 4 ? 1.3f : pitches.get(pitches.size() / 4);
  }

  static List<Block> blocks(List<ElementRow> lines, float bodySize, Place place) {
    return new ParagraphBuilder(lines).blocks(bodySize, place);
  }

  /** Returns the text of a table cell. */
  static List<Span> cell(List<LineSegment> segments) {
    List<ElementRow> lines = ElementRow.of(segments);
    return new ParagraphBuilder(lines).join(0, lines.size(), false);
  }

  /** Makes one paragraph of two that the end of a column has parted in mid-sentence. */
  static void rejoin(List<Block> blocks, int index) {
    if (index > 0
        && index < blocks.size()
        && blocks.get(index - 1) instanceof Block.Paragraph first
        && blocks.get(index) instanceof Block.Paragraph second
        && first.spans().size() > 1
        && !first.text().contains("\n")
        && ".!?:".indexOf(first.text().charAt(first.text().length() - 1)) < 0
        && Character.isLowerCase(second.text().charAt(0))) {
      var spans = new ArrayList<>(first.spans());
      continueLine(spans, second.text());
      spans.addAll(second.spans());
      blocks.set(index - 1, first.withSpans(spans));
      blocks.remove(index);
    }
  }

  /** Moves the end of a word that is broken between two pages to its beginning. */
  static void finishWord(List<Block> blocks, int index) {
    if (index > 0
        && index < blocks.size()
        && blocks.get(index - 1) instanceof Block.Prose first
        && blocks.get(index) instanceof Block.Paragraph second
        && BROKEN_WORD.matcher(first.text()).find()
        && Character.isLowerCase(second.text().charAt(0))) {
      var rest = new ArrayList<>(second.spans());
      Span start = rest.remove(0);
      String[] parts = start.text().split("\\s", 2);
      if (parts.length == 2) {
        var spans = new ArrayList<>(first.spans());
        continueLine(spans, parts[0]);
        // Its box would be taken for a place on the earlier page.
        spans.add(new Span(parts[0], start.link(), null, start.style()));
        if (!parts[1].isEmpty()) {
          rest.add(0, start.withText(parts[1]));
        }
        blocks.set(index - 1, first.withSpans(spans));
        blocks.set(index, second.withSpans(rest));
      }
    }
  }

  private List<Block> blocks(float bodySize, Place place) {
    var blocks = new ArrayList<Block>();
    var indents = new ArrayList<Float>();
    int start = 0;
    while (start < lines.size()) {
      int end = start + 1;
      while (end < lines.size() && !startsBlock(start, end)) {
        end++;
      }
      ElementRow first = lines.get(start);
      int level = headingLevel(start, end, bodySize);
      List<Span> spans = join(start, end, level > 0);
      ListMarker marker = ListMarker.of(first.text());
      if (level == 0 && marker != null) {
        int depth = depth(indents, first);
        blocks.add(new Block.ListItem(depth, marker.number(), marker.strip(spans), place));
      } else {
        indents.clear();
        blocks.add(
            level > 0 ? new Block.Heading(level, spans, place) : new Block.Paragraph(spans, place));
      }
      start = end;
    }
    return blocks;
  }

  private static int depth(List<Float> indents, ElementRow item) {
    float x = item.box().x();
    indents.removeIf(indent -> indent > x - 0.6f * item.main().size());
    indents.add(x);
    return Math.min(indents.size() - 1, 5);
  }

  private int headingLevel(int start, int end, float bodySize) {
    LineSegment main = lines.get(start).main();
    String text = lines.get(start).text();
    float ratio = main.size() / bodySize;
    if (end - start > (ratio < 1.35f ? 2 : 3)
        || main.isFigure()
        || lines.get(start).items().size() > 2) {
      return 0;
    }
    if (ratio >= 1.15f && !(lines.get(end - 1).text().endsWith(".") && ratio < 1.4f)) {
      return ratio >= 1.7f ? 1 : ratio >= 1.35f ? 2 : 3;
    }
    return main.bold() && end - start == 1 && SECTION_NUMBER.matcher(text).matches() ? 4 : 0;
  }

  private boolean startsBlock(int start, int index) {
    ElementRow above = lines.get(index - 1);
    ElementRow line = lines.get(index);
    float size = line.main().size();
    boolean wrapped = wrapped(index);
    // Small capitals or a run-in heading can outweigh the rest of a line.
    float tolerance = wrapped && above.main().size() < size ? 0.25f : 0.12f;
    if (Math.abs(size - above.main().size()) > tolerance * size
        || pitch(index) > Math.min(2.6f, Math.max(1.45f, 1.2f * usualPitch))) {
      return true;
    }
    ListMarker marker = ListMarker.of(line.text());
    boolean inList = ListMarker.of(lines.get(start).text()) != null;
    if (marker != null) {
      // A number or a dash may also be the next word of a sentence.
      boolean ambiguous = marker.number() != null || "-–".indexOf(line.text().charAt(0)) >= 0;
      return !ambiguous || inList || !wrapped || above.text().endsWith(":");
    }
    float indent = line.box().x() - above.box().x();
    if (inList) {
      return !wrapped && line.box().x() < lines.get(start).box().x() + 0.3f * size;
    }
    boolean firstLineIndent = indent > 0.7f * size && indent < 5 * size && index - start > 1;
    return (firstLineIndent && (!wrapped || above.text().endsWith(".")))
        || (!wrapped && above.main().bold() != line.main().bold());
  }

  /** Returns the distance from the baseline above, in font sizes. */
  private float pitch(int index) {
    LineSegment line = lines.get(index).main();
    return (line.baseline() - lines.get(index - 1).main().baseline()) / line.size();
  }

  /** Returns whether a line is new only because its first word did not fit on the line above. */
  private boolean wrapped(int index) {
    Box above = lines.get(index - 1).box();
    ElementRow line = lines.get(index);
    String text = line.text();
    float size = line.main().size();
    int word = Direction.unspaced(text) ? 1 : (text + " ").indexOf(' ');
    float wordWidth = line.box().width() * (word + 1) / text.length();
    float room =
        Direction.rightToLeft(line.items()) ? above.x() - leftMargin : margin - above.right();
    return room < wordWidth + size
        && !ListMarker.startsWithBox(text)
        && (above.width() > MIN_WRAPPING_WIDTH * size || Character.isLowerCase(text.charAt(0)));
  }

  private List<Span> join(int start, int end, boolean oneLine) {
    var spans = new ArrayList<Span>();
    for (int i = start; i < end; i++) {
      if (i > start && (oneLine || wrapped(i))) {
        continueLine(spans, lines.get(i).text());
      } else {
        ElementRow.append(spans, "\n");
      }
      spans.addAll(lines.get(i).spans());
    }
    return spans;
  }

  private static void continueLine(List<Span> spans, String next) {
    Span last = spans.get(spans.size() - 1);
    String text = last.text();
    int end = text.length() - 1;
    boolean hyphen = end > 0 && "-‐–".indexOf(text.charAt(end)) >= 0 && text.charAt(end - 1) != ' ';
    if (hyphen
        && text.charAt(end) != '–'
        && Character.isLowerCase(text.charAt(end - 1))
        && Character.isLowerCase(next.charAt(0))) {
      spans.set(spans.size() - 1, last.withText(text.substring(0, end) + Hyphenation.UNDECIDED));
    } else if (!hyphen && !(Direction.unspaced(text.substring(end)) && Direction.unspaced(next))) {
      ElementRow.append(spans, " ");
    }
  }
}
