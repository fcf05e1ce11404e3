package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Box;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A page's running header and footer: the lines in its margins that a page nearby has in the same
 * place, with the same words but for the page number.
 *
 * @param header the lines that no page just before has, as in {@code footer}
 * @param body all but the running lines
 */
record RunningLines(List<PageElement> header, List<PageElement> body, List<PageElement> footer) {
  /** Left and right pages may each have their own header. */
  private static final int REACH = 2;

  /** A margin takes at most this share of the page's height, and this many lines. */
  private static final float MARGIN = 0.15f;

  private static final int MAX_LINES = 6;

  /** A line in more parts than this is the heading of a table, which each page needs. */
  private static final int MAX_PARTS_AT_TOP = 3;

  /** A cover and a table of contents put a bare page number no further from its place. */
  private static final int MAX_OFFSET = 50;

  private static final Pattern LABELLED_NUMBER =
      Pattern.compile(
          "(?iu)(?:\\b(?:page|seite|blatt|p[aá]gina|strona|strana|sida|side|sivu|стр\\.?|p\\.)|第)"
              + ":? ?(\\d{1,6})(?!\\d)");

  private static final Pattern BARE_NUMBER =
      Pattern.compile(
          "(?:^|[|·•–—] )[-–—(\\[ ]*(\\d{1,4})(?: ?(?:/|of|von|de|sur|van|di) ?\\d{1,4})?"
              + "[-–—)\\] ]*(?:$| [|·•–—])");

  /** Equal totals on two pages are two statements. */
  private static final Pattern AMOUNT =
      Pattern.compile("(?<![\\d.])\\d[\\d,']*[.,]\\d\\d(?![.\\d])|\\d\\.\\d{3},\\d\\d");

  /** The lines of a page that may be running ones, from each edge inwards. */
  record Margins(List<ElementRow> top, List<ElementRow> bottom, int page) {
    static Margins of(List<PageElement> items, Box bounds, int page) {
      List<ElementRow> rows = ElementRow.of(items);
      float depth = MARGIN * bounds.height();
      List<ElementRow> top =
          rows.stream()
              .takeWhile(row -> isPlain(row) && row.box().bottom() < bounds.y() + depth)
              .takeWhile(row -> row.items().size() <= MAX_PARTS_AT_TOP)
              .limit(MAX_LINES)
              .toList();
      Collections.reverse(rows);
      List<ElementRow> bottom =
          rows.stream()
              .takeWhile(row -> isPlain(row) && row.box().y() > bounds.bottom() - depth)
              .limit(MAX_LINES)
              .toList();
      return new Margins(top, bottom, page);
    }

    private static boolean isPlain(ElementRow row) {
      return !row.hasTable() && !AMOUNT.matcher(row.text()).find();
    }

    private boolean has(ElementRow line, int linePage) {
      var rows = new ArrayList<>(top);
      rows.addAll(bottom);
      return rows.stream()
          .filter(row -> Math.abs(row.box().y() - line.box().y()) < 0.5f * line.box().height())
          .anyMatch(
              row ->
                  row.text().equals(line.text())
                      || wording(row, page).equals(wording(line, linePage)));
    }
  }

  /** Splits the items of the page that has the given index among the margins of all pages. */
  static RunningLines of(List<PageElement> items, List<Margins> pages, int index) {
    Margins own = pages.get(index);
    List<Margins> before = pages.subList(Math.max(0, index - REACH), index);
    List<Margins> after = pages.subList(index + 1, Math.min(pages.size(), index + 1 + REACH));
    var nearby = new ArrayList<>(before);
    nearby.addAll(after);
    List<ElementRow> top = running(own.top(), items, nearby, own.page());
    List<ElementRow> bottom = running(own.bottom(), items, nearby, own.page());
    var body = new ArrayList<>(items);
    body.removeAll(ElementRow.itemsOf(top));
    body.removeAll(ElementRow.itemsOf(bottom));
    return new RunningLines(
        fresh(top, before, own.page()), body, fresh(bottom, before, own.page()));
  }

  /** Returns the repeated lines at an edge, as far as white space sets them off from the rest. */
  private static List<ElementRow> running(
      List<ElementRow> margin, List<PageElement> items, List<Margins> nearby, int page) {
    List<ElementRow> lines = margin.stream().takeWhile(row -> isOn(nearby, row, page)).toList();
    while (!lines.isEmpty() && !standsApart(lines, items)) {
      lines = lines.subList(0, lines.size() - 1);
    }
    return lines;
  }

  private static boolean standsApart(List<ElementRow> lines, List<PageElement> items) {
    Box inner = lines.get(lines.size() - 1).box();
    float room = 0.8f * inner.height();
    List<PageElement> own = ElementRow.itemsOf(lines);
    return items.stream()
        .filter(item -> item.box().bottom() > inner.y() - room)
        .filter(item -> item.box().y() < inner.bottom() + room)
        .allMatch(own::contains);
  }

  private static List<PageElement> fresh(List<ElementRow> lines, List<Margins> before, int page) {
    return ElementRow.itemsOf(lines.stream().filter(row -> !isOn(before, row, page)).toList());
  }

  private static boolean isOn(List<Margins> pages, ElementRow line, int page) {
    return pages.stream().anyMatch(other -> other.has(line, page));
  }

  /**
   * Returns a line's parts, with a page number as its distance from the page's place in the file.
   */
  private static List<String> wording(ElementRow row, int page) {
    var parts = new ArrayList<String>();
    LineSegment previous = null;
    for (LineSegment segment : row.segments()) {
      String text = relative(segment.text(), LABELLED_NUMBER, page, Integer.MAX_VALUE);
      // A number close behind a label is its value, such as that of an invoice in a batch.
      boolean value =
          previous != null
              && (previous.text().endsWith(":")
                  || segment.box().x() - previous.box().right() < 8 * segment.size());
      parts.add(value ? text : relative(text, BARE_NUMBER, page, MAX_OFFSET));
      previous = segment;
    }
    Collections.sort(parts);
    return parts;
  }

  private static String relative(String text, Pattern number, int page, int maxOffset) {
    Matcher match = number.matcher(text);
    if (!match.find()) {
      return text;
    }
    int offset = Integer.parseInt(match.group(1)) - page;
    return Math.abs(offset) > maxOffset
        ? text
        : text.substring(0, match.start(1)) + "\0" + offset + text.substring(match.end(1));
  }
}
