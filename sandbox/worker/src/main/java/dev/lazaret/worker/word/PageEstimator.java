package dev.lazaret.worker.word;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Place;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Floating;
import dev.lazaret.worker.office.OfficeContent.Group;
import dev.lazaret.worker.office.OfficeContent.Paragraph;
import dev.lazaret.worker.office.OfficeContent.Table;
import dev.lazaret.worker.office.OfficeContentWriter;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.ShapeStack;
import dev.lazaret.worker.office.TextExtent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Estimates where running text falls on its pages, to learn which floating shapes lie behind it and
 * over it.
 */
final class PageEstimator {
  /** Real text lies lower than estimated, by up to this share of the way down the page. */
  private static final double DRIFT = 0.5;

  private static final double MIN_SLACK = 20;

  private record Placed(OfficeContent item, Box box) {}

  /** A shape, with the index of the text that it is anchored to. */
  private record Anchored(OfficeShape shape, Floating floating, int anchor) {
    /** Shapes with the same reference are measured from the same line. */
    int reference() {
      return floating.fromPage() ? -1 : anchor;
    }
  }

  private final PageSetup page;
  private final List<OfficeShape> underlay;
  private final List<Placed> text = new ArrayList<>();
  private final List<Anchored> floats = new ArrayList<>();
  private final List<OfficeShape> drawn = new ArrayList<>();
  private final List<OfficeContent> judged = new ArrayList<>();
  private double y;

  /** Whether a shape may lie over a part of a picture. Places are too rough to tell which. */
  private boolean layered;

  private PageEstimator(
      PageSetup page, List<OfficeShape> underlay, List<OfficeContent> contents, double top) {
    this.page = page;
    this.underlay = underlay;
    y = top;
    contents.forEach(this::add);
    endPage();
  }

  /** Writes a document: headers, body, footnotes, footers. */
  static void write(
      PageSetup page,
      List<OfficeContent> headers,
      List<OfficeContent> body,
      List<OfficeContent> footers,
      ReadingBuilder out) {
    var underlay = new ArrayList<OfficeShape>();
    List<OfficeContent> top = margin(page, headers, page.top() / 2, underlay);
    List<OfficeContent> bottom = margin(page, footers, page.height() - page.bottom(), underlay);
    var writer = new OfficeContentWriter(out);
    var pages = new PageEstimator(page, underlay, body, page.top());
    if (pages.layered) {
      writer.picturesMayBeCovered();
    }
    writer.writeOnce(top, page.background(), Place.NOWHERE);
    writer.write(pages.judged, page.background(), Place.NOWHERE);
    writer.writeOnce(bottom, page.background(), Place.NOWHERE);
    writer.writeNotes(page.background());
  }

  /** Judges each header or footer, and adds its shapes to those that lie under the body. */
  private static List<OfficeContent> margin(
      PageSetup page, List<OfficeContent> stories, double top, List<OfficeShape> underlay) {
    var contents = new ArrayList<OfficeContent>();
    for (OfficeContent story : stories) {
      var pages = new PageEstimator(page, List.of(), List.of(story), top);
      contents.addAll(pages.judged);
      underlay.addAll(pages.drawn);
    }
    return contents;
  }

  private void add(OfficeContent item) {
    if (item instanceof OfficeContent.PageBreak) {
      endPage();
    } else if (item instanceof Group group
        && group.hiding() == null
        && group.content().size() > 1) {
      group
          .content()
          .forEach(
              inner ->
                  add(
                      inner instanceof Floating
                          ? inner
                          : new Group(List.of(inner), group.fill(), null)));
    } else if (item instanceof Group group
        && group.hiding() == null
        && group.content().size() == 1
        && group.fill().equals(OfficeFill.NONE)) {
      add(group.content().get(0));
    } else if (item instanceof Floating floating) {
      anchor(floating, true);
    } else {
      Box box = TextExtent.of(item, page.textArea(y), true);
      OfficeContent rest = withoutFloats(item);
      text.add(new Placed(rest, box));
      y = box.bottom();
      if (y > page.height()) {
        endPage();
      }
    }
  }

  private void anchor(Floating floating, boolean exact) {
    layered |= !floating.wrapped() || !floats.isEmpty();
    for (OfficeShape shape : floating.shapes()) {
      OfficeShape moved = shape.moved(0, floating.fromPage() ? 0 : y);
      floats.add(new Anchored(exact ? moved : moved.uncovering(), floating, text.size()));
    }
  }

  /** Anchors a table's shapes to the table as a whole. */
  private OfficeContent withoutFloats(OfficeContent item) {
    if (item instanceof Floating floating) {
      anchor(floating, false);
      return OfficeContent.group(List.of());
    }
    if (item instanceof Group group && group.hiding() == null) {
      // A shape on a shaded cell needs that shading behind it.
      return group.fill().isClear()
          ? OfficeContent.group(group.content().stream().map(this::withoutFloats).toList())
          : item;
    }
    if (item instanceof Table table) {
      return new Table(
          table.rows().stream()
              .map(
                  row ->
                      row.stream()
                          .map(
                              cell ->
                                  new OfficeContent.TableCell(
                                      withoutFloats(cell.content()), cell.columns(), cell.rows()))
                          .toList())
              .toList(),
          table.headed());
    }
    return item;
  }

  private void endPage() {
    if (floats.isEmpty() && underlay.isEmpty()) {
      text.forEach(placed -> judged.add(placed.item()));
    } else {
      judge();
    }
    text.clear();
    floats.clear();
    y = page.top();
  }

  private void judge() {
    floats.sort(Comparator.comparingLong(each -> each.floating().order()));

    floats.forEach(each -> drawn.add(each.shape()));
    int behind =
        underlay.size() + (int) floats.stream().filter(each -> each.floating().order() < 0).count();
    var stacks = new HashMap<Integer, ShapeStack>();
    boolean oneReference = floats.stream().map(Anchored::reference).distinct().count() <= 1;
    ShapeStack stack = stack(reference -> oneReference);
    var anchored = new HashMap<Integer, List<OfficeContent>>();
    for (int i = 0; i < floats.size(); i++) {
      Anchored each = floats.get(i);
      // A box that floats over a shaded paragraph or table has that shading behind it.
      OfficeFill under =
          each.anchor() < text.size() ? shading(text.get(each.anchor()).item()) : OfficeFill.NONE;
      anchored
          .computeIfAbsent(each.anchor(), key -> new ArrayList<>())
          .add(
              new Group(
                  stacks
                      .computeIfAbsent(each.reference(), own -> stack(other -> other == own))
                      .content(underlay.size() + i),
                  under,
                  null));
    }
    for (int i = 0; i < text.size(); i++) {
      Box box = text.get(i).box();
      OfficeFill ground =
          stack.ground(box, MIN_SLACK + DRIFT * Math.max(0, box.y() - page.top()), behind);
      List<OfficeShape> covers = covers(i);
      HiddenReason hiding = covers.isEmpty() ? null : stack.obstruction(box, covers);
      OfficeContent item = text.get(i).item();
      judged.add(
          new Group(
              List.of(
                  !ground.equals(OfficeFill.NONE) && page.background().isClear()
                      ? inBlack(item)
                      : item),
              ground,
              hiding));
      judged.addAll(anchored.getOrDefault(i, List.of()));
    }
    judged.addAll(anchored.getOrDefault(text.size(), List.of()));
  }

  /** The automatic colour adapts to shading, but stays black over a shape. */
  private static OfficeContent inBlack(OfficeContent item) {
    if (item instanceof Paragraph paragraph) {
      return new Paragraph(
          paragraph.role(),
          paragraph.runs().stream()
              .map(
                  run ->
                      run.ink().paint() == null && run.ground().isClear()
                          ? run.withInk(run.ink().withPaint(OfficeFill.BLACK))
                          : run)
              .toList(),
          paragraph.setting());
    }
    return item instanceof Group group && group.fill().isClear()
        ? OfficeContent.hidden(
            group.hiding(), group.content().stream().map(PageEstimator::inBlack).toList())
        : item;
  }

  private static OfficeFill shading(OfficeContent item) {
    if (item instanceof Table table) {
      return table.rows().stream()
          .flatMap(List::stream)
          .limit(64)
          .map(cell -> shading(cell.content()))
          .reduce(OfficeFill.NONE, OfficeFill::or);
    }
    if (item instanceof Group group && !group.content().isEmpty()) {
      return group.fill().or(shading(group.content().get(0)));
    }
    return OfficeFill.NONE;
  }

  /**
   * Stacks the page's shapes. A shape covers text if its reference is trusted, or if it is a mask
   * so tall that no error in the estimate matters.
   */
  private ShapeStack stack(IntPredicate trusted) {
    var shapes = new ArrayList<OfficeShape>();
    underlay.forEach(
        shape -> shapes.add(trusted.test(-1) || isMask(shape) ? shape : shape.uncovering()));
    for (Anchored each : floats) {
      OfficeShape shape = each.shape();
      Box solid = shape.solid();
      boolean tallMask = solid != null && solid.height() > page.height() / 3 && isMask(shape);
      shapes.add(trusted.test(each.reference()) || tallMask ? shape : shape.uncovering());
    }
    // Only the page's left and right edges are known exactly, so it is extended up and down.
    return new ShapeStack(Units.box(0, -page.height(), page.width(), 4 * page.height()), shapes);
  }

  /**
   * Returns the shapes trusted to cover a paragraph: those placed from its top, and those that only
   * mask.
   */
  private List<OfficeShape> covers(int index) {
    return floats.stream()
        .filter(each -> each.floating().order() >= 0 && !each.floating().wrapped())
        .filter(
            each -> (each.anchor() == index && !each.floating().fromPage()) || isMask(each.shape()))
        .map(Anchored::shape)
        .toList();
  }

  /** A shape in the page's colour and without text has no use but to hide something. */
  private boolean isMask(OfficeShape shape) {
    return shape.solid() != null
        && shape.body().content().stream()
            .allMatch(
                item ->
                    item instanceof OfficeContent.Aside
                        || TextExtent.of(item, page.textArea(0), true).width() == 0)
        && shape.fill().colours().stream()
            .noneMatch(colour -> Legibility.standsOut(colour, page.background().colours().get(0)));
  }
}
