package dev.lazaret.document;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Notation;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes blocks as a document's text. All syntax in the result is ours. */
public final class MarkdownWriter {

  private final Map<String, Integer> linkIds = new LinkedHashMap<>();

  /** For each open list item, the column at which its text starts, and so its children. */
  private final List<Integer> openItems = new ArrayList<>();

  /** A document's text, and the targets of its links. */
  public record Written(String text, List<Link> links) {}

  private MarkdownWriter() {}

  /** The blocks' link targets must have passed {@link LinkTargets}. */
  public static Written write(List<Block> blocks, TextFormat format) {
    if (format != TextFormat.MARKDOWN) {
      return new Written(String.join("", blocks.stream().map(Block::text).toList()), List.of());
    }
    var writer = new MarkdownWriter();
    var text = new PagedText(blocks);
    for (Block block : blocks) {
      if (text.startsPage(block)) {
        writer.openItems.clear();
      }
      boolean continuesList = block instanceof Block.ListItem item && writer.followsDirectly(item);
      String piece = writer.block(block);
      if (!piece.isEmpty()) {
        text.add(block, piece, continuesList ? "\n" : "\n\n");
        if (!(block instanceof Block.ListItem)) {
          writer.openItems.clear();
        }
      }
    }
    List<Link> links =
        writer.linkIds.entrySet().stream()
            .map(link -> new Link(link.getValue(), link.getKey()))
            .toList();
    return new Written(text.text(), links);
  }

  private String block(Block block) {
    if (block instanceof Block.Table table) {
      return MarkdownTable.write(table, this::cell);
    }
    if (block instanceof Block.Code || block instanceof Block.Verbatim) {
      String code = Notation.written(((Block.Prose) block).spans());
      return code.isBlank() ? "" : MarkdownText.fenced(code, "");
    }
    List<String> lines = lines(((Block.Prose) block).spans());
    if (lines.isEmpty()) {
      return "";
    }
    if (block instanceof Block.Heading heading) {
      // Hashes at the end would be read as a closing sequence.
      String text = String.join(" ", lines).replaceFirst("(?<=^| )#(?=#*$)", "\\\\#");
      return "#".repeat(heading.level()) + " " + text;
    }
    lines = lines.stream().map(MarkdownText::atLineStart).toList();
    if (block instanceof Block.ListItem item) {
      return item(item, lines);
    }
    if (block instanceof Block.Aside aside) {
      return "> **" + label(aside.kind()) + ":** " + String.join("\n> ", lines);
    }
    return block instanceof Block.Quote
        ? "> " + String.join("\n> ", lines)
        : String.join("\n", lines);
  }

  /** A new list needs a blank line before it unless it starts with a bullet or with 1. */
  private boolean followsDirectly(Block.ListItem item) {
    return !openItems.isEmpty()
        && (item.depth() < openItems.size() || item.number() == null || item.number() == 1);
  }

  private String item(Block.ListItem item, List<String> lines) {
    // An item indented past its parent's child would be read as code.
    openItems.subList(Math.min(item.depth(), openItems.size()), openItems.size()).clear();
    int indent = openItems.isEmpty() ? 0 : openItems.get(openItems.size() - 1);
    Integer number = item.number();
    String marker = number == null || number < 0 || number > 999_999_999 ? "- " : number + ". ";
    openItems.add(indent + marker.length());
    return " ".repeat(indent)
        + marker
        + String.join("\n" + " ".repeat(indent + marker.length()), lines);
  }

  private static String label(Extra kind) {
    return switch (kind) {
      case NOTES -> "Speaker notes";
      case COMMENTS -> "Comment";
      case ALT_TEXT -> "Alt text";
      case COLLAPSED -> "Collapsed section";
    };
  }

  private String cell(Cell cell) {
    List<Span> spans = cell.spans();
    // A workbook has millions of cells like this one.
    if (spans.size() == 1
        && spans.get(0).link() == null
        && spans.get(0).style() == SpanStyle.PLAIN
        && cell.text().indexOf('\n') < 0) {
      return MarkdownText.inline(cell.text()).strip();
    }
    return String.join(" ", lines(spans));
  }

  /** The escaped lines that are not empty, without space at their ends. */
  private List<String> lines(List<Span> spans) {
    List<String> lines = new ArrayList<>();
    var line = new StringBuilder();
    boolean struck = false;
    for (Span run : runs(Notation.onBaseline(spans))) {
      String[] parts = run.text().split("\n", -1);
      for (int i = 0; i < parts.length; i++) {
        if (i > 0) {
          closeStrike(line, struck);
          struck = false;
          endLine(line, lines);
        }
        String text = MarkdownText.inline(parts[i]);
        if (!text.isBlank() && run.style().struck() != struck) {
          closeStrike(line, struck);
          struck = !struck;
          if (struck) {
            line.append(text.startsWith(" ") && !endsWith(line, ' ') ? " " : "")
                .append(Notation.STRIKE);
            text = text.stripLeading();
          }
        }
        append(line, text, run.link());
      }
    }
    closeStrike(line, struck);
    endLine(line, lines);
    return lines;
  }

  /** Markdown's tildes must touch the text that they strike. */
  private static void closeStrike(StringBuilder line, boolean open) {
    if (open) {
      int end = line.length();
      while (Character.isWhitespace(line.charAt(end - 1))) {
        end--;
      }
      line.insert(end, Notation.STRIKE);
    }
  }

  private static void endLine(StringBuilder line, List<String> lines) {
    String text = line.toString().strip();
    if (!text.isEmpty()) {
      lines.add(text);
    }
    line.setLength(0);
  }

  private void append(StringBuilder line, String text, @Nullable String link) {
    if (link == null || text.isBlank()) {
      // Brackets that touch a link's own would change what it is.
      line.append(text.startsWith("[") && endsWith(line, ']') ? " " : "");
      line.append(text, text.startsWith(" ") && endsWith(line, ' ') ? 1 : 0, text.length());
      return;
    }
    if (text.startsWith(" ") || endsWith(line, ']')) {
      line.append(endsWith(line, ' ') ? "" : " ");
    } else if (endsWith(line, '!')) {
      line.insert(line.length() - 1, '\\');
    }
    int id = linkIds.computeIfAbsent(link, url -> linkIds.size() + 1);
    line.append('[').append(text.strip()).append("][").append(id).append(']');
    line.append(text.endsWith(" ") ? " " : "");
  }

  private static boolean endsWith(StringBuilder line, char last) {
    return !line.isEmpty() && line.charAt(line.length() - 1) == last;
  }

  /**
   * Joins neighbours with one target and style, so that escaping sees the characters on both sides.
   */
  private static List<Span> runs(List<Span> spans) {
    List<Span> runs = new ArrayList<>();
    List<Span> drawn =
        spans.stream()
            .filter(span -> !span.text().isEmpty())
            .map(span -> span.text().isBlank() ? Span.of(span.text()) : span)
            .toList();
    int start = 0;
    for (int i = 1; i <= drawn.size(); i++) {
      Span first = drawn.get(start);
      if (i == drawn.size()
          || !Objects.equals(drawn.get(i).link(), first.link())
          || drawn.get(i).style() != first.style()) {
        String text =
            drawn.subList(start, i).stream().map(Span::text).collect(Collectors.joining());
        runs.add(first.withText(text));
        start = i;
      }
    }
    return runs;
  }
}
