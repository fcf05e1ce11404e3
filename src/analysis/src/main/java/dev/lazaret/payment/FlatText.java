package dev.lazaret.payment;

import dev.lazaret.document.Location;
import dev.lazaret.text.Folding;
import dev.lazaret.text.JoinedText;
import dev.lazaret.text.Range;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.StructuredValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A document's title, blocks and XML values as one text, so that a sentence or a number is found
 * wherever spans, cells and blocks divide it.
 */
final class FlatText {
  /** The mask needs no escaping inside a JSON string. */
  static final String MASK = "[masked: bank details]";

  /** This many line ends separate two paragraphs. */
  private static final int BREAK = 2;

  private static final int UNICODE_ESCAPE = 6;

  private final @Nullable String title;
  private final List<Block> blocks;
  private final List<StructuredValue> values;
  private final int[] blockStarts;
  private final int[] runStarts;
  private final int[] valueStarts;
  private final int endOfBlocks;
  private final JoinedText text = new JoinedText();

  /** The characters of JSON that stand outside its strings. */
  private final BitSet syntax = new BitSet();

  FlatText(@Nullable String title, List<Block> blocks, List<StructuredValue> values, boolean json) {
    this.title = title;
    this.blocks = blocks;
    this.values = values;
    text.add(title == null ? "" : title, BREAK);
    IntStream.Builder runs = IntStream.builder();
    blockStarts = new int[blocks.size()];
    for (int i = 0; i < blocks.size(); i++) {
      blockStarts[i] = text.length();
      if (blocks.get(i) instanceof Block.Table table) {
        for (List<Cell> row : table.rows()) {
          var line = new StringBuilder();
          for (Cell cell : row) {
            runs.add(text.length() + line.length());
            line.append(cell.text()).append('\t');
          }
          text.add(line.toString(), BREAK);
        }
      } else {
        runs.add(text.length());
        String run = json ? withStringsRead(blocks.get(i).text()) : blocks.get(i).text();
        text.add(run, blocks.get(i) instanceof Block.Verbatim ? 0 : BREAK);
      }
    }
    runStarts = runs.build().toArray();
    endOfBlocks = text.length();
    valueStarts = new int[values.size()];
    for (int i = 0; i < values.size(); i++) {
      text.add("", BREAK);
      valueStarts[i] = text.length();
      text.add(values.get(i).text(), 0);
    }
  }

  /** Notes where JSON's strings are, and turns their escapes into spaces of the same length. */
  private String withStringsRead(String json) {
    char[] read = json.toCharArray();
    boolean inString = false;
    for (int at = 0; at < read.length; at++) {
      inString ^= read[at] == '"';
      if (!inString || read[at] == '"') {
        syntax.set(text.length() + at);
      } else if (read[at] == '\\' && at + 1 < read.length) {
        int end = Math.min(read.length, at + (read[at + 1] == 'u' ? UNICODE_ESCAPE : 2));
        char last = read[at + 1] == 'n' ? '\n' : ' ';
        Arrays.fill(read, at, end, ' ');
        at = end - 1;
        read[at] = last;
      }
    }
    return new String(read);
  }

  CharSequence text() {
    return text;
  }

  CharSequence folded() {
    return Folding.view(text);
  }

  Location locate(int offset) {
    if (offset >= endOfBlocks) {
      return Location.in(Location.Part.FIELD);
    }
    int found = Arrays.binarySearch(blockStarts, offset);
    int block = found < 0 ? -found - 2 : found;
    return block < 0
        ? Location.in(Location.Part.TITLE)
        : Location.of(block, blocks.get(block).place());
  }

  @Nullable String maskedTitle(NavigableMap<Integer, Range> masks) {
    return title == null ? null : masked(title, 0, masks);
  }

  List<StructuredValue> maskedValues(NavigableMap<Integer, Range> masks) {
    var result = new ArrayList<StructuredValue>();
    for (int i = 0; i < values.size(); i++) {
      StructuredValue value = values.get(i);
      String kept = masked(value.text(), valueStarts[i], masks);
      result.add(new StructuredValue(value.path(), kept, value.visible(), value.block()));
    }
    return result;
  }

  /** The blocks with the stretches masked, and without the links that hold one of the details. */
  List<Block> maskedBlocks(NavigableMap<Integer, Range> masks, Set<String> details) {
    PrimitiveIterator.OfInt starts = Arrays.stream(runStarts).iterator();
    var result = new ArrayList<Block>();
    for (Block block : blocks) {
      result.add(
          block.mapSpans(
              spans -> {
                int at = starts.nextInt();
                var kept = new ArrayList<Span>();
                for (Span span : spans) {
                  String words = masked(span.text(), at, masks);
                  kept.add(span.withText(words).withLink(withoutDetails(span.link(), details)));
                  at += span.text().length();
                }
                return kept;
              }));
    }
    return result;
  }

  private static @Nullable String withoutDetails(@Nullable String link, Set<String> details) {
    if (link == null) {
      return null;
    }
    String compact = Folding.compact(link.replace("%20", ""));
    return details.stream().anyMatch(compact::contains) ? null : link;
  }

  private String masked(String piece, int start, NavigableMap<Integer, Range> masks) {
    int end = start + piece.length();
    Integer first = masks.floorKey(start);
    var kept = new StringBuilder();
    int at = start;
    for (Range whole : masks.subMap(first == null ? start : first, end).values()) {
      for (Range mask : values(whole)) {
        if (mask.start() >= at && mask.start() < end) {
          kept.append(piece, at - start, mask.start() - start);
          kept.append(syntax.get(mask.start()) ? '"' + MASK + '"' : MASK);
        }
        at = Math.min(end, Math.max(at, mask.end()));
      }
    }
    return at == start ? piece : kept.append(piece, at - start, piece.length()).toString();
  }

  /** Splits a range into the JSON values that it touches, so that the syntax between them stays. */
  private List<Range> values(Range mask) {
    if (syntax.isEmpty()) {
      return List.of(mask);
    }
    var parts = new ArrayList<Range>();
    for (int at = mask.start(); at < mask.end(); at++) {
      int from = at;
      if (isInNumber(at)) {
        while (isInNumber(from - 1)) {
          from--;
        }
        while (isInNumber(at)) {
          at++;
        }
      } else {
        while (at < mask.end() && !syntax.get(at)) {
          at++;
        }
      }
      if (at > from) {
        parts.add(new Range(from, at));
      }
    }
    return parts;
  }

  private boolean isInNumber(int at) {
    return at >= 0 && syntax.get(at) && "0123456789+-.eE".indexOf(text.charAt(at)) >= 0;
  }
}
