package dev.lazaret.fields;

import dev.lazaret.error.StepDeadline;
import dev.lazaret.fields.TextLine.Piece;
import dev.lazaret.text.Lexicon;
import dev.lazaret.wire.Block;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a list of single values: after its label, or as the bullets under it. */
final class ValueLists {
  private static final Pattern BULLET = Pattern.compile("(?:[-–*•·▪●◦]|[0-9]{1,2}[.)]) +");

  /** A comma inside brackets or between digits separates nothing. */
  private static final Pattern SEPARATOR =
      Pattern.compile("(?:[;•·、，]|(?<![0-9]),|,(?![0-9]))(?![^()]{0,80}\\))");

  private static final Pattern LAST_JOINT = Pattern.compile("^(?:and|und|et|y|e|en) ");

  /** With more words than this between its commas, a line is a sentence. */
  private static final int MOST_WORDS = 6;

  private final List<TextLine> lines;
  private final List<Block> blocks;
  private final ValueReader reader;

  /** A list, with the readings of each entry. One that cannot be read as its type has none. */
  record Found(List<List<Candidate>> entries) {}

  ValueLists(List<TextLine> lines, List<Block> blocks, ValueReader reader) {
    this.reader = reader;
    this.lines = lines;
    this.blocks = blocks;
  }

  /** The entries of a text such as "SAP, Excel; German". */
  private static List<String> split(String text) {
    return SEPARATOR
        .splitAsStream(text.replaceFirst("(?<=\\p{Ll}{3})\\.$", ""))
        .map(entry -> LAST_JOINT.matcher(entry.strip()).replaceFirst(""))
        .filter(entry -> !entry.isEmpty())
        .toList();
  }

  /** The different lists that the field's labels announce. */
  List<Found> find(FieldSpec list, Lexicon<Label> labels) {
    FieldSpec element = list.element().orElse(null);
    if (element == null) {
      return List.of();
    }
    var seen = new HashSet<List<String>>();
    return announced(list, labels).stream()
        .filter(entries -> seen.add(entries.stream().map(Piece::folded).toList()))
        .map(entries -> new Found(entries.stream().map(entry -> read(element, entry)).toList()))
        .toList();
  }

  private List<Candidate> read(FieldSpec element, Piece entry) {
    List<String> values =
        isMark(entry.text()) ? List.of() : reader.read(element, entry.text(), true);
    return Candidate.of(values, Rank.LABEL, entry.location(), -1);
  }

  private static boolean isMark(String text) {
    return text.startsWith("[masked:") || text.startsWith("[removed:");
  }

  /** The values in a table's cell. With one in doubt, there are none. */
  static List<String> inCell(FieldSpec element, String text, ValueReader reader) {
    List<List<String>> entries =
        split(text).stream().map(entry -> reader.read(element, entry, true)).toList();
    return entries.stream().allMatch(readings -> readings.size() == 1)
        ? entries.stream().map(readings -> readings.get(0)).toList()
        : List.of();
  }

  private List<List<Piece>> announced(FieldSpec list, Lexicon<Label> labels) {
    var found = new ArrayList<List<Piece>>();
    for (int i = 0; i < lines.size(); i++) {
      StepDeadline.check();
      List<Piece> row = lines.get(i).pieces();
      for (int column = 0; column < row.size(); column++) {
        Piece piece = row.get(column);
        int length = piece.text().length();
        Lexicon.Match<Label> label = labels.matchAt(piece.folded(), 0, length);
        if (label == null || label.meanings().stream().noneMatch(one -> announces(one, list))) {
          continue;
        }
        String rest = piece.text().substring(label.end()).strip();
        if (rest.length() > 1 && rest.startsWith(":")) {
          found.add(inline(piece.part(piece.text().indexOf(':', label.end()) + 1, length), i));
        } else if (rest.isEmpty() || rest.equals(":")) {
          boolean beside = column + 1 < row.size() && (row.size() == 2 || rest.equals(":"));
          found.add(beside ? inline(row.get(column + 1), i) : below(piece, i + 1));
        }
      }
    }
    found.removeIf(List::isEmpty);
    return found;
  }

  private static boolean announces(Label label, FieldSpec list) {
    return label.field() == list && label.rank() != Rank.EXCLUDED;
  }

  private List<Piece> inline(Piece start, int line) {
    Piece whole = start;
    for (int next = line + 1; next < lines.size(); next++) {
      boolean open = whole.text().endsWith(",") || whole.text().endsWith(";");
      if ((!open || lines.get(next).text().contains(":")) && !continues(start, next)) {
        break;
      }
      StepDeadline.check();
      whole = whole.joinedTo(lines.get(next).last());
    }
    return split(whole.text()).stream()
        .map(entry -> Piece.of(entry, start.left(), start.right(), start.location()))
        .toList();
  }

  private List<Piece> below(Piece label, int first) {
    var entries = new ArrayList<Piece>();
    for (int i = first; i < lines.size(); i++) {
      StepDeadline.check();
      TextLine line = lines.get(i);
      if (line.pieces().get(0).left() > label.right() + TextLine.HEIGHT) {
        // The line belongs to another column.
        continue;
      }
      Piece piece = line.pieces().get(0);
      if (piece.text().length() == 1 && line.pieces().size() > 1) {
        piece = piece.joinedTo(line.pieces().get(1));
      }
      Matcher bullet = BULLET.matcher(piece.text());
      int last = entries.size() - 1;
      if (bullet.lookingAt()) {
        entries.add(piece.part(bullet.end(), piece.text().length()));
      } else if (last >= 0 && continues(entries.get(last), i)) {
        entries.set(last, entries.get(last).joinedTo(piece));
      } else if (blockOf(piece) instanceof Block.ListItem) {
        entries.add(piece);
      } else {
        return entries.isEmpty() ? enumeration(piece, i) : entries;
      }
    }
    return entries;
  }

  private List<Piece> enumeration(Piece piece, int line) {
    List<Piece> entries = inline(piece, line);
    boolean terse =
        entries.stream().allMatch(entry -> entry.text().split(" ", -1).length <= MOST_WORDS);
    return entries.size() > 1 && terse && !piece.text().contains(":") ? entries : List.of();
  }

  /** Whether a line is the wrapped rest of a piece. */
  private boolean continues(Piece piece, int line) {
    TextLine next = lines.get(line);
    Block block = blockOf(piece);
    if (block instanceof Block.Verbatim) {
      return next.pieces().size() == 1
          && next.last().left() > 0
          && !next.last().text().contains(":")
          && lines.get(line - 1).gapTo(next) <= 0;
    }
    return next.last().location().equals(piece.location())
        && (block instanceof Block.ListItem
            || next.continued()
            || (block != null && LineLayout.isPositioned(block) && !next.text().contains(":")));
  }

  private @Nullable Block blockOf(Piece piece) {
    Integer index = piece.location().block();
    return index == null ? null : blocks.get(index);
  }
}
