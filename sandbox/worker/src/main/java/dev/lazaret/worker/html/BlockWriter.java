package dev.lazaret.worker.html;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.SpanStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Writes the seen text of a box tree as headings, paragraphs, lists, quotes, code and tables. */
final class BlockWriter {
  private static final Set<String> LISTS = Set.of("ul", "ol", "menu", "dir");
  private static final Set<String> PREFORMATTED = Set.of("pre", "xmp", "listing", "plaintext");
  private static final Set<String> SET_APART =
      Set.of("input", "select", "textarea", "button", "label", "rt");

  /** Stands where hidden words part a sentence, so that its halves do not read as one. */
  private static final String GAP = " […] ";

  /** A script's size is below this share of that of the text before it. */
  private static final double SMALLER = 0.9;

  private final Predicate<PageBox> skipped;
  private final HtmlSpanBuilder spans = new HtmlSpanBuilder();
  private List<HtmlOutputItem> entries = new ArrayList<>();

  private @Nullable String link;
  private int heading;
  private int listDepth;
  private boolean quoted;
  private int shift;
  private double lastFontSize;
  private boolean code;
  private boolean unfolded;
  private boolean inItem;
  private boolean markerDue;
  private boolean hidingGoesOn;
  private boolean gapDue;
  private @Nullable Integer number;
  private int step = 1;
  private final List<Omitted> hiding = new ArrayList<>();

  private BlockWriter(Predicate<PageBox> skipped) {
    this.skipped = skipped;
  }

  /** The text of {@code skipped} boxes is passed over; what they hide is still reported. */
  static List<HtmlOutputItem> write(PageBox root, Predicate<PageBox> skipped) {
    return new BlockWriter(skipped).apart(root);
  }

  /** The entries of one box, kept apart from those around it. */
  private List<HtmlOutputItem> apart(PageBox box) {
    List<HtmlOutputItem> outer = entries;
    entries = new ArrayList<>();
    children(box);
    flush();
    List<HtmlOutputItem> inner = entries;
    entries = outer;
    return inner;
  }

  private void children(PageBox box) {
    boolean silent = skipped.test(box.element == null && box.parent != null ? box.parent : box);
    for (BoxContent child : box.children) {
      if (child instanceof PageBox inner) {
        box(inner);
      } else if (child instanceof TextRun run) {
        text(run, box, silent);
      } else if (child instanceof Omitted omitted
          && !(silent && omitted.rule() == RemovalRule.ALT_TEXT)) {
        entries.add(new HtmlOutputItem.Left(omitted));
      }
    }
  }

  private void box(PageBox box) {
    String outerLink = link;
    int outerShift = shift;
    shift = shift(box);
    if (box.tag().equals("a") && box.element != null) {
      link = target(box.element);
    }
    if (box.display == Display.LINE_BREAK) {
      spans.lineEnd();
      if (spans.endsInEmptyLine() && !code && !inItem && heading == 0) {
        flush();
      }
    } else if (!code
        && heading == 0
        && (HtmlTables.isTable(box) || (!inItem && HtmlTables.isRowOfBoxes(box)))) {
      flush();
      entries.addAll(HtmlTables.read(box, this::apart));
    } else if (HtmlFormula.isLayout(box)) {
      formula(box);
    } else if (outerShift != 0
        && box.tag().matches("su[bp]")
        && spans.isInScript()
        && HtmlFormula.showsText(box)) {
      // A span has one shift, and 2^(3^2) is not 2^32.
      shift = outerShift;
      seen(skipped.test(box) ? "" : box.tag().equals("sup") ? "^(" : "_(", box);
      children(box);
      seen(skipped.test(box) ? "" : ")", box);
    } else if (standsAlone(box)) {
      block(box);
    } else {
      gap(box, true);
      children(box);
      gap(box, false);
    }
    link = outerLink;
    shift = outerShift;
  }

  /** Other offsets than a script's count only for smaller text that touches a word, as cents do. */
  private int shift(PageBox box) {
    int own = box.tag().equals("sup") ? 1 : box.tag().equals("sub") ? -1 : box.style.shift();
    if (own == 0
        && box.standsInLine()
        && spans.isInWord()
        && box.style.fontSize() < SMALLER * lastFontSize) {
      own = box.style.offset();
    }
    return own == 0 ? shift : own;
  }

  private void formula(PageBox box) {
    // What stands loose among the operands, such as a removal, is not lost.
    PageBox loose = new PageBox(null, box, box.style);
    box.children.stream().filter(child -> !(child instanceof PageBox)).forEach(loose::add);
    children(loose);
    boolean silent = skipped.test(box);
    new HtmlFormula(spans, this::box, sign -> seen(silent ? "" : sign, box)).layOut(box);
  }

  private static boolean standsAlone(PageBox box) {
    if (box.display == Display.GRAPHIC) {
      return box.tag().equals("text");
    }
    return box.unfolded
        || (!box.standsInLine() && box.display != Display.REPLACED && box.display != Display.CELL)
        || (box.display == Display.BLOCK && headingLevel(box) > 0);
  }

  private void gap(PageBox box, boolean before) {
    boolean apart =
        box.isItem()
            || box.style.outOfFlow()
            || box.display == Display.CELL
            || (box.display == Display.GRAPHIC
                && !(box.attribute("x") + box.attribute("y") + box.attribute("dy")).isEmpty()
                && before)
            || (box.display == Display.REPLACED && !box.standsInLine())
            || (!box.isInline() && box.element != null && box.element.isBlock())
            || SET_APART.contains(box.tag())
            || (before ? box.style.gapBefore() : box.style.gapAfter());
    boolean dropCap =
        box.style.floats()
            && box.children.size() == 1
            && box.children.get(0) instanceof TextRun run
            && run.text().strip().length() == 1;
    if (apart && !code && !dropCap) {
      spans.space();
    } else if (box.tag().equals("mspace") || box.tag().equals("mtext")) {
      spans.boundary();
    }
  }

  private void block(PageBox box) {
    String tag = box.tag();
    boolean item = tag.equals("li") || box.attribute("role").equals("listitem");
    boolean list = LISTS.contains(tag);
    int level = headingLevel(box);
    boolean changesKind =
        item
            || list
            || level > 0
            || box.unfolded
            || PREFORMATTED.contains(tag)
            || tag.equals("blockquote");
    if (code || heading > 0 || (inItem && !changesKind)) {
      spans.freshLine();
      children(box);
      spans.freshLine();
      return;
    }
    flush();
    boolean wasQuoted = quoted;
    boolean wasUnfolded = unfolded;
    boolean wasInItem = inItem;
    quoted |= tag.equals("blockquote");
    unfolded |= box.unfolded;
    heading = level;
    code = PREFORMATTED.contains(tag);
    if (list) {
      list(box);
    } else {
      if (item) {
        inItem = true;
        markerDue = true;
        number = number == null ? null : Integer.valueOf(box.number("value", number + step));
      }
      children(box);
      flush();
      markerDue &= !item;
    }
    heading = 0;
    code = false;
    quoted = wasQuoted;
    unfolded = wasUnfolded;
    inItem = wasInItem;
  }

  private void list(PageBox list) {
    Integer outerNumber = number;
    int outerStep = step;
    step = list.element != null && list.element.hasAttr("reversed") ? -1 : 1;
    number =
        list.tag().equals("ol")
            ? Integer.valueOf(list.number("start", step > 0 ? 1 : list.items().size()) - step)
            : null;
    listDepth++;
    children(list);
    flush();
    listDepth--;
    number = outerNumber;
    step = outerStep;
  }

  private static int headingLevel(PageBox box) {
    String tag = box.tag();
    if (tag.length() == 2 && tag.charAt(0) == 'h' && tag.charAt(1) >= '1' && tag.charAt(1) <= '6') {
      return tag.charAt(1) - '0';
    }
    return box.attribute("role").equals("heading")
        ? Math.max(1, Math.min(6, box.number("aria-level", 2)))
        : 0;
  }

  private static @Nullable String target(Element link) {
    String address = HtmlActiveContent.address(link);
    if (address.isBlank() || address.strip().startsWith("#")) {
      return null;
    }
    var bare = new Element("a").attr("href", address.strip().replaceAll("[\\t\\n\\r]", ""));
    bare.setBaseUri(link.baseUri());
    String absolute = bare.absUrl("href");
    return absolute.isEmpty() ? address : absolute;
  }

  private void text(TextRun run, PageBox box, boolean silent) {
    Omitted hidden = run.hidden();
    if (hidden == null) {
      seen(silent ? "" : run.text(), box);
      return;
    }
    hide(hidden);
    // Hidden text that takes up room parts the words around it; salt of no size does not.
    boolean takesRoom = hidden.box() != null && hidden.rule() != RemovalRule.TINY;
    if (takesRoom && run.text().length() > 1) {
      spans.space();
    }
    gapDue |= takesRoom && !isOutOfLine(box);
  }

  /** Text for screen readers is taken out of its line, and leaves no hole there. */
  private static boolean isOutOfLine(PageBox box) {
    return box.standsInLine()
        && (box.style.outOfFlow() || (box.parent != null && isOutOfLine(box.parent)));
  }

  private void seen(String words, PageBox box) {
    hidingGoesOn &= words.isBlank();
    if (hidingGoesOn && !hiding.isEmpty()) {
      hiding.add(new Omitted(hiding.get(0).rule(), " ", ""));
    }
    if (gapDue && !words.isBlank()) {
      gapDue = false;
      spans.append(spans.isInSentence() ? GAP : "", false, false, null);
    }
    boolean spaceless = words.isBlank() && box.style.sizeless() && box.isInline();
    if (!spaceless) {
      spans.style(SpanStyle.of(shift, box.struck));
      lastFontSize = words.isBlank() || shift != 0 ? lastFontSize : box.style.fontSize();
      spans.append(
          MisleadingGlyphs.asDrawn(words, box),
          code && box.style.spaces().matches("preserve|break-spaces"),
          !box.style.spaces().equals("collapse"),
          link);
    }
  }

  /** Neighbouring pieces that are hidden in one way make one removal. */
  private void hide(Omitted piece) {
    if (!hiding.isEmpty() && !(hidingGoesOn && hiding.get(0).rule() == piece.rule())) {
      endHiding();
    }
    hiding.add(piece);
    hidingGoesOn = true;
  }

  private void endHiding() {
    if (!hiding.isEmpty()) {
      String text = hiding.stream().map(Omitted::text).collect(Collectors.joining());
      entries.add(
          new HtmlOutputItem.Left(
              new Omitted(
                  hiding.get(0).rule(),
                  text.strip().replaceAll("\\s+", " "),
                  hiding.get(0).cause(),
                  hiding.stream()
                      .map(Omitted::box)
                      .filter(Objects::nonNull)
                      .reduce(Box::union)
                      .orElse(null))));
      hiding.clear();
    }
  }

  private void flush() {
    endHiding();
    List<Span> text = spans.take();
    if (!text.stream().allMatch(span -> span.text().isBlank())) {
      entries.add(new HtmlOutputItem.Shown(blockOf(text)));
      markerDue = false;
    }
  }

  private Block blockOf(List<Span> text) {
    if (unfolded) {
      return new Block.Aside(Extra.COLLAPSED, text, Place.NOWHERE);
    } else if (code) {
      return new Block.Code(text, Place.NOWHERE);
    } else if (heading > 0) {
      return new Block.Heading(heading, text, Place.NOWHERE);
    } else if (markerDue) {
      return new Block.ListItem(Math.max(0, listDepth - 1), number, text, Place.NOWHERE);
    }
    return quoted ? new Block.Quote(text, Place.NOWHERE) : new Block.Paragraph(text, Place.NOWHERE);
  }
}
