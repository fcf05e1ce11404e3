package dev.lazaret.worker.word;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Place;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.Fill;
import dev.lazaret.worker.office.Flow;
import dev.lazaret.worker.office.FlowWriter;
import dev.lazaret.worker.office.Hiding;
import dev.lazaret.worker.office.Scene;
import dev.lazaret.worker.office.Shape;
import dev.lazaret.worker.office.TextExtent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Sets running text on pages by estimate, to learn which floating shapes lie behind and over it.
 */
final class Pages {
  /** Real text lies lower than estimated, by up to this share of the way down the page. */
  private static final double DRIFT = 0.5;

  private static final double MIN_SLACK = 20;

  private record Placed(Flow flow, Box box) {}

  /** A shape, with the index of the text that it is anchored to. */
  private record Anchored(Shape shape, Flow.Floating floating, int anchor) {
    /** Shapes with the same reference are measured from the same line. */
    int reference() {
      return floating.fromPage() ? -1 : anchor;
    }
  }

  private final PageSetup page;
  private final List<Shape> underlay;
  private final List<Placed> text = new ArrayList<>();
  private final List<Anchored> floats = new ArrayList<>();
  private final List<Shape> drawn = new ArrayList<>();
  private final List<Flow> judged = new ArrayList<>();
  private double y;

  private Pages(PageSetup page, List<Shape> underlay, List<Flow> flows, double top) {
    this.page = page;
    this.underlay = underlay;
    y = top;
    flows.forEach(this::add);
    endPage();
  }

  /** Writes a document: headers, body, footnotes, footers. */
  static void write(
      PageSetup page, List<Flow> headers, List<Flow> body, List<Flow> footers, Collector out) {
    var underlay = new ArrayList<Shape>();
    List<Flow> top = margin(page, headers, page.top() / 2, underlay);
    List<Flow> bottom = margin(page, footers, page.height() - page.bottom(), underlay);
    var writer = new FlowWriter(out);
    writer.writeOnce(top, page.background(), Place.NOWHERE);
    writer.write(
        new Pages(page, underlay, body, page.top()).judged, page.background(), Place.NOWHERE);
    writer.writeOnce(bottom, page.background(), Place.NOWHERE);
    writer.writeNotes(page.background());
  }

  /** Judges each header or footer, and adds its shapes to those that lie under the body. */
  private static List<Flow> margin(
      PageSetup page, List<Flow> stories, double top, List<Shape> underlay) {
    var flows = new ArrayList<Flow>();
    for (Flow story : stories) {
      var pages = new Pages(page, List.of(), List.of(story), top);
      flows.addAll(pages.judged);
      underlay.addAll(pages.drawn);
    }
    return flows;
  }

  private void add(Flow flow) {
    if (flow instanceof Flow.PageBreak) {
      endPage();
    } else if (flow instanceof Flow.Group group
        && group.hiding() == null
        && group.content().size() > 1) {
      group
          .content()
          .forEach(
              inner ->
                  add(
                      inner instanceof Flow.Floating
                          ? inner
                          : new Flow.Group(List.of(inner), group.fill(), null)));
    } else if (flow instanceof Flow.Group group
        && group.hiding() == null
        && group.content().size() == 1
        && group.fill().equals(Fill.NONE)) {
      add(group.content().get(0));
    } else if (flow instanceof Flow.Floating floating) {
      anchor(floating, true);
    } else {
      Box box = TextExtent.of(flow, page.textArea(y), true);
      Flow rest = withoutFloats(flow);
      text.add(new Placed(rest, box));
      y = box.bottom();
      if (y > page.height()) {
        endPage();
      }
    }
  }

  private void anchor(Flow.Floating floating, boolean exact) {
    for (Shape shape : floating.shapes()) {
      Shape moved = shape.moved(0, floating.fromPage() ? 0 : y);
      floats.add(new Anchored(exact ? moved : moved.uncovering(), floating, text.size()));
    }
  }

  /** Anchors a table's shapes to the table as a whole. */
  private Flow withoutFloats(Flow flow) {
    if (flow instanceof Flow.Floating floating) {
      anchor(floating, false);
      return Flow.hidden(null, List.of());
    }
    if (flow instanceof Flow.Group group && group.hiding() == null) {
      // A shape on a shaded cell needs that shading behind it.
      return group.fill().isClear()
          ? Flow.hidden(null, group.content().stream().map(this::withoutFloats).toList())
          : flow;
    }
    if (flow instanceof Flow.Table table) {
      return new Flow.Table(
          table.rows().stream()
              .map(
                  row ->
                      row.stream()
                          .map(
                              cell ->
                                  new Flow.TableCell(
                                      withoutFloats(cell.content()), cell.columns(), cell.rows()))
                          .toList())
              .toList());
    }
    return flow;
  }

  private void endPage() {
    if (floats.isEmpty() && underlay.isEmpty()) {
      text.forEach(placed -> judged.add(placed.flow()));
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
    var scenes = new HashMap<Integer, Scene>();
    boolean oneReference = floats.stream().map(Anchored::reference).distinct().count() <= 1;
    Scene scene = scene(reference -> oneReference);
    var anchored = new HashMap<Integer, List<Flow>>();
    for (int i = 0; i < floats.size(); i++) {
      Anchored each = floats.get(i);
      // A box that floats over a shaded paragraph or table has that shading behind it.
      Fill under =
          each.anchor() < text.size() ? shading(text.get(each.anchor()).flow()) : Fill.NONE;
      anchored
          .computeIfAbsent(each.anchor(), key -> new ArrayList<>())
          .add(
              new Flow.Group(
                  scenes
                      .computeIfAbsent(each.reference(), own -> scene(other -> other == own))
                      .content(underlay.size() + i),
                  under,
                  null));
    }
    for (int i = 0; i < text.size(); i++) {
      Box box = text.get(i).box();
      Fill ground =
          scene.ground(box, MIN_SLACK + DRIFT * Math.max(0, box.y() - page.top()), behind);
      List<Shape> covers = covers(i);
      Hiding hiding = covers.isEmpty() ? null : scene.obstruction(box, covers);
      Flow flow = text.get(i).flow();
      judged.add(
          new Flow.Group(
              List.of(
                  !ground.equals(Fill.NONE) && page.background().isClear() ? inBlack(flow) : flow),
              ground,
              hiding));
      judged.addAll(anchored.getOrDefault(i, List.of()));
    }
    judged.addAll(anchored.getOrDefault(text.size(), List.of()));
  }

  /** The automatic colour adapts to shading, but stays black over a shape. */
  private static Flow inBlack(Flow flow) {
    if (flow instanceof Flow.Paragraph paragraph) {
      return new Flow.Paragraph(
          paragraph.role(),
          paragraph.runs().stream()
              .map(
                  run ->
                      run.ink().paint() == null && run.ground().isClear()
                          ? run.withInk(run.ink().withPaint(Fill.BLACK))
                          : run)
              .toList(),
          paragraph.setting());
    }
    return flow instanceof Flow.Group group && group.fill().isClear()
        ? Flow.hidden(group.hiding(), group.content().stream().map(Pages::inBlack).toList())
        : flow;
  }

  private static Fill shading(Flow flow) {
    if (flow instanceof Flow.Table table) {
      return table.rows().stream()
          .flatMap(List::stream)
          .limit(64)
          .map(cell -> shading(cell.content()))
          .reduce(Fill.NONE, Fill::or);
    }
    if (flow instanceof Flow.Group group && !group.content().isEmpty()) {
      return group.fill().or(shading(group.content().get(0)));
    }
    return Fill.NONE;
  }

  /** The page's shapes. Those with a trusted reference cover, and so do masks too tall to miss. */
  private Scene scene(IntPredicate trusted) {
    var shapes = new ArrayList<Shape>();
    underlay.forEach(
        shape -> shapes.add(trusted.test(-1) || isMask(shape) ? shape : shape.uncovering()));
    for (Anchored each : floats) {
      Shape shape = each.shape();
      Box solid = shape.solid();
      boolean tallMask = solid != null && solid.height() > page.height() / 3 && isMask(shape);
      shapes.add(trusted.test(each.reference()) || tallMask ? shape : shape.uncovering());
    }
    // Only the sides are known exactly.
    return new Scene(Units.box(0, -page.height(), page.width(), 4 * page.height()), shapes);
  }

  /**
   * The shapes trusted to cover a paragraph: those placed from its top, and those that only mask.
   */
  private List<Shape> covers(int index) {
    return floats.stream()
        .filter(each -> each.floating().order() >= 0 && !each.floating().wrapped())
        .filter(
            each -> (each.anchor() == index && !each.floating().fromPage()) || isMask(each.shape()))
        .map(Anchored::shape)
        .toList();
  }

  /** A shape in the page's colour and without text has no use but to hide something. */
  private boolean isMask(Shape shape) {
    return shape.solid() != null
        && shape.body().content().stream()
            .allMatch(
                flow ->
                    flow instanceof Flow.Aside
                        || TextExtent.of(flow, page.textArea(0), true).width() == 0)
        && shape.fill().colours().stream()
            .noneMatch(colour -> Legibility.standsOut(colour, page.background().colours().get(0)));
  }
}
