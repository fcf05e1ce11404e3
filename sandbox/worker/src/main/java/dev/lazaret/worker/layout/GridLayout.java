package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Places the items of a grid. Items share a cell only where the page puts both there. */
final class GridLayout {
  /** More tracks than a screen has room for. */
  private static final int MAX_TRACKS = 200;

  /** A track's least size, and its share of the room that is left. */
  private record Track(double size, double share, boolean fitsContent) {}

  private record Spot(CssBox item, int row, int column, int span) {}

  private final CssBox grid;
  private final Style style;
  private final double width;
  private final double height;
  private final double columnGap;
  private final List<CssBox> items;
  private final List<Track> columns = new ArrayList<>();
  private final Map<String, int[]> areas = new HashMap<>();

  GridLayout(CssBox grid, double width, double height) {
    this.grid = grid;
    this.width = width;
    this.height = height;
    style = grid.style;
    items = grid.items();
    columnGap = Sizing.or(style.length(Property.COLUMN_GAP, width), 0);
  }

  /** Returns the height of the content. */
  double arrange() {
    tracks(style.get(Property.GRID_TEMPLATE_COLUMNS), width, columns);
    int named = readAreas();
    int wanted =
        style.has(Property.GRID_AUTO_FLOW, "column") ? Math.min(MAX_TRACKS, items.size()) : named;
    for (CssBox item : items) {
      wanted =
          Math.max(
              wanted,
              Math.min(MAX_TRACKS, 1 + line(item.style.get(Property.GRID_COLUMN_START), 0)));
    }
    while (columns.size() < Math.max(1, wanted)) {
      columns.add(new Track(0, 0, true));
    }
    List<Spot> spots = spots();
    double[] lefts = columnEdges(spots);
    List<Track> rows = new ArrayList<>();
    tracks(style.get(Property.GRID_TEMPLATE_ROWS), height, rows);
    Map<Integer, List<Spot>> byRow =
        spots.stream().collect(Collectors.groupingBy(Spot::row, TreeMap::new, Collectors.toList()));
    double gap = Sizing.or(style.length(Property.ROW_GAP, 0), 0);
    double y = 0;
    for (var row : byRow.entrySet()) {
      Track track =
          row.getKey() < rows.size()
              ? rows.get(row.getKey())
              : track(style.first(Property.GRID_AUTO_ROWS), height);
      y += row(row.getValue(), track, lefts, y, byRow.size() == 1 ? height : Double.NaN) + gap;
    }
    return Math.max(0, y - gap);
  }

  private double row(List<Spot> row, Track track, double[] lefts, double top, double whole) {
    double tallest = track.size;
    for (Spot spot : row) {
      CssBox item = spot.item;
      double room = lefts[spot.column + spot.span] - lefts[spot.column] - columnGap;
      Edges margin = Edges.margin(item.style, room);
      List<Term> across =
          Layout.itemAlignment(item, Property.JUSTIFY_SELF, style, Property.JUSTIFY_ITEMS);
      Layout.box(
          item,
          Sizing.width(item, room - margin.across(), room, Layout.stretches(across)),
          room,
          whole);
      double x =
          lefts[spot.column]
              + margin.left()
              + Math.max(0, room - margin.across() - item.width) * Layout.alignment(across);
      item.x =
          grid.frame().left() + (style.is(Property.DIRECTION, "rtl") ? width - x - item.width : x);
      item.y = grid.frame().top() + top + margin.top();
      // Rows that an item spans are unknown, so only a row of no height at all cuts it short.
      boolean shut =
          item.holdsOverflow() && !track.fitsContent && track.share == 0 && track.size < 2;
      tallest = Math.max(tallest, shut ? 0 : item.height + margin.down());
    }
    // The only row takes the room that is left, unless it states its height.
    boolean grows =
        (track.fitsContent && Layout.stretches(style.get(Property.ALIGN_CONTENT)))
            || track.share > 0;
    double spare = Math.max(0, Sizing.or(whole - tallest, 0));
    tallest += grows ? spare : 0;
    for (Spot spot : row) {
      List<Term> down =
          Layout.itemAlignment(spot.item, Property.ALIGN_SELF, style, Property.ALIGN_ITEMS);
      spot.item.y += grows ? 0 : spare * Layout.alignment(style, Property.ALIGN_CONTENT);
      if (!Layout.stretches(down)) {
        spot.item.y +=
            Math.max(0, tallest - spot.item.height - Edges.margin(spot.item.style, width).down())
                * Layout.alignment(down);
      } else if (!spot.item.style.sets(Property.HEIGHT) && !Sizing.isReplaced(spot.item)) {
        spot.item.height =
            Sizing.boundHeight(
                spot.item, tallest - Edges.margin(spot.item.style, width).down(), whole);
      }
    }
    return tallest;
  }

  private void tracks(List<Term> terms, double whole, List<Track> into) {
    for (Term term : terms) {
      List<Term> arguments = term.arguments();
      if (term.calls("repeat") && arguments.size() > 1) {
        List<Term> pattern =
            arguments.stream().skip(1).filter(one -> !one.calls("repeat")).toList();
        double each = pattern.stream().mapToDouble(one -> track(one, whole).size + columnGap).sum();
        double count =
            Sizing.or(
                Calc.number(arguments.get(0)),
                Math.max(1, Math.floor((whole + columnGap) / Math.max(1, each))));
        for (int i = 0;
            i < Math.min(count, arguments.get(0).is("auto-fit") ? items.size() : MAX_TRACKS)
                && into.size() < MAX_TRACKS;
            i++) {
          tracks(pattern, whole, into);
        }
      } else if (into.size() < MAX_TRACKS
          && term.type() != Term.Type.BRACKETS
          && term.type() != Term.Type.STRING
          && !term.is("none")) {
        into.add(track(term, whole));
      }
    }
  }

  private Track track(Term term, double whole) {
    if (term.calls("minmax") && term.arguments().size() == 2) {
      Track least = track(term.arguments().get(0), whole);
      Track most = track(term.arguments().get(1), whole);
      return new Track(
          least.size,
          most.size > least.size ? most.size / Math.max(1, width / 4) : most.share,
          most.fitsContent);
    } else if (term.name().equals("fr")) {
      return new Track(0, Math.max(0, term.number()), false);
    }
    double size = style.length(term, whole);
    return new Track(Math.max(0, Sizing.or(size, 0)), 0, Double.isNaN(size));
  }

  /** Notes each area's row, first column and span, and returns the number of columns. */
  private int readAreas() {
    Property source =
        style.sets(Property.GRID_TEMPLATE_AREAS)
            ? Property.GRID_TEMPLATE_AREAS
            : Property.GRID_TEMPLATE_ROWS;
    List<Term> rows =
        style.get(source).stream().filter(term -> term.type() == Term.Type.STRING).toList();
    int most = 0;
    for (int row = 0; row < rows.size(); row++) {
      String[] names = rows.get(row).text().strip().split("\\s+", MAX_TRACKS);
      for (int column = 0; column < names.length; column++) {
        areas.putIfAbsent(names[column], new int[] {row, column, 0});
        int[] area = Objects.requireNonNull(areas.get(names[column]));
        area[2] = Math.max(area[2], column + 1 - area[1]);
      }
      most = Math.max(most, names.length);
    }
    return most;
  }

  private List<Spot> spots() {
    List<Spot> spots = new ArrayList<>();
    List<Spot> loose = new ArrayList<>();
    Set<Long> taken = new HashSet<>();
    for (CssBox item : items) {
      Spot spot = stated(item);
      (spot.row >= 0 && spot.column >= 0 ? spots : loose).add(spot);
    }
    spots.forEach(spot -> cells(spot).forEach(taken::add));
    long cursor = 0;
    for (Spot wish : loose) {
      Spot spot;
      do {
        spot =
            new Spot(
                wish.item,
                (int) (cursor / columns.size()),
                (int) (cursor % columns.size()),
                wish.span);
        cursor++;
      } while ((wish.column >= 0 && wish.column != spot.column)
          || spot.column + spot.span > columns.size()
          || cells(spot).anyMatch(taken::contains));
      cursor += spot.span - 1;
      spots.add(spot);
    }
    return spots;
  }

  private java.util.stream.LongStream cells(Spot spot) {
    long first = (long) spot.row * columns.size() + spot.column;
    return java.util.stream.LongStream.range(first, first + spot.span);
  }

  /** Where the item asks to be; a row or column of -1 is left to the grid. */
  private Spot stated(CssBox item) {
    int[] area = areas.get(item.style.first(Property.GRID_COLUMN_START).text());
    if (area != null) {
      return new Spot(item, area[0], area[1], area[2]);
    }
    List<Term> start = item.style.get(Property.GRID_COLUMN_START);
    List<Term> end = item.style.get(Property.GRID_COLUMN_END);
    int count = columns.size();
    int column = Math.min(count - 1, line(start, count));
    int last = line(end, count);
    boolean byName = !start.get(0).keyword().matches("|auto|span");
    int span =
        byName
            ? count
            : column >= 0 && last > column ? last - column : Math.max(span(start), span(end));
    List<Term> row = item.style.get(Property.GRID_ROW_START);
    boolean stacked = byName && row.equals(start);
    return new Spot(
        item,
        stacked ? MAX_TRACKS : row.get(0).number() > 0 ? line(row, 0) : -1,
        stacked
                || (count == 1
                    && row.get(0).number() > 0
                    && !item.style.sets(Property.GRID_COLUMN_START))
            ? 0
            : column,
        Math.min(span, count - Math.max(0, column)));
  }

  private static int line(List<Term> terms, int count) {
    int number = terms.size() == 1 ? (int) terms.get(0).number() : 0;
    return number >= 0 ? number - 1 : Math.max(0, count + 1 + number);
  }

  private static int span(List<Term> terms) {
    return terms.size() == 2 && terms.get(0).is("span")
        ? Math.max(1, (int) terms.get(1).number())
        : 1;
  }

  private double[] columnEdges(List<Spot> spots) {
    double[] sizes =
        columns.stream().mapToDouble(track -> track.share > 0 ? 0 : track.size).toArray();
    for (Spot spot : spots) {
      if (spot.span == 1 && columns.get(spot.column).fitsContent) {
        sizes[spot.column] =
            Math.max(
                sizes[spot.column],
                Math.min(width / columns.size(), Sizing.outerWidths(spot.item).most()));
      }
    }
    double spare = Math.max(0, width - Arrays.stream(sizes).sum() - columnGap * (sizes.length - 1));
    double shares = columns.stream().mapToDouble(Track::share).sum();
    long fitting = columns.stream().filter(Track::fitsContent).count();
    double[] edges = new double[sizes.length + 1];
    for (int i = 0; i < sizes.length; i++) {
      Track track = columns.get(i);
      double extra =
          shares > 0 ? spare * track.share / shares : track.fitsContent ? spare / fitting : 0;
      edges[i + 1] = edges[i] + Math.max(track.size, sizes[i] + extra) + columnGap;
    }
    return edges;
  }
}
