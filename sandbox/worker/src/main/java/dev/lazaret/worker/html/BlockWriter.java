package dev.lazaret.worker.html;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.css.Addresses;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.layout.Content;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.Display;
import dev.lazaret.worker.layout.Omitted;
import dev.lazaret.worker.layout.TextRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the seen text of a box tree as headings, paragraphs, lists, quotes, code and tables. */
final class BlockWriter {
  private static final Set<String> LISTS = Set.of("ul", "ol", "menu", "dir");
  private static final Set<String> PREFORMATTED = Set.of("pre", "xmp", "listing", "plaintext");
  private static final Set<String> SET_APART =
      Set.of("input", "select", "textarea", "button", "label", "rt");

  /** A margin or padding this wide, in pixels, reads as a space between words. */
  private static final double WORD_GAP = 3;

  private final String base;
  private final Predicate<CssBox> skipped;
  private final HtmlSpanBuilder spans = new HtmlSpanBuilder();
  private List<HtmlOutputItem> entries = new ArrayList<>();

  private @Nullable String link;
  private int heading;
  private int listDepth;
  private boolean quoted;
  private boolean struck;
  private boolean code;
  private boolean unfolded;
  private boolean inItem;
  private boolean markerDue;
  private boolean hidingGoesOn;
  private @Nullable Integer number;
  private int step = 1;
  private final List<Omitted> hiding = new ArrayList<>();

  private BlockWriter(String base, Predicate<CssBox> skipped) {
    this.base = base;
    this.skipped = skipped;
  }

  /** The text of {@code skipped} boxes is passed over; what they hide is still reported. */
  static List<HtmlOutputItem> write(CssBox root, String base, Predicate<CssBox> skipped) {
    return new BlockWriter(base, skipped).apart(root);
  }

  /** The entries of one box, kept apart from those around it. */
  private List<HtmlOutputItem> apart(CssBox box) {
    List<HtmlOutputItem> outer = entries;
    entries = new ArrayList<>();
    children(box);
    flush();
    List<HtmlOutputItem> inner = entries;
    entries = outer;
    return inner;
  }

  private void children(CssBox box) {
    boolean silent = skipped.test(box.element == null && box.parent != null ? box.parent : box);
    for (Content child : box.children) {
      if (child instanceof CssBox inner) {
        box(inner);
      } else if (child instanceof TextRun run && box.display == Display.REPLACED) {
        TextRun.Unseen hidden = run.unseen.isEmpty() ? null : run.unseen.get(0);
        entries.add(
            new HtmlOutputItem.Left(
                hidden == null
                    ? new Omitted(RemovalRule.ALT_TEXT, silent ? "" : run.text, "alt")
                    : new Omitted(hidden.rule(), run.text, hidden.cause())));
      } else if (child instanceof TextRun run) {
        text(run, box, silent);
      } else if (child instanceof Omitted omitted) {
        entries.add(new HtmlOutputItem.Left(omitted));
      }
    }
  }

  private void box(CssBox box) {
    String outerLink = link;
    boolean wasStruck = struck;
    struck |= box.style.has(Property.TEXT_DECORATION_LINE, "line-through");
    if (box.tag().equals("a") && box.element != null) {
      link = target(HtmlActiveContent.address(box.element));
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
    } else if (standsAlone(box)) {
      block(box);
    } else {
      gap(box, Property.MARGIN_LEFT, Property.PADDING_LEFT);
      children(box);
      gap(box, Property.MARGIN_RIGHT, Property.PADDING_RIGHT);
    }
    link = outerLink;
    struck = wasStruck;
  }

  private static boolean standsAlone(CssBox box) {
    if (box.display == Display.GRAPHIC) {
      return box.tag().equals("text");
    }
    boolean inLine =
        Display.standsInLine(box.style)
            && !(box.element == null && box.parent != null && box.parent.tag().equals("details"));
    boolean wordless =
        box.display == Display.REPLACED || (box.element == null && box.isOutOfFlow());
    return box.unfolded
        || (!inLine && !wordless && box.display != Display.CELL)
        || (box.display == Display.BLOCK && headingLevel(box) > 0);
  }

  private void gap(CssBox box, Property margin, Property padding) {
    boolean apart =
        box.isItem()
            || box.isOutOfFlow()
            || box.display == Display.CELL
            || (box.display == Display.GRAPHIC
                && !(box.attribute("x") + box.attribute("y") + box.attribute("dy")).isEmpty()
                && margin == Property.MARGIN_LEFT)
            || (box.display == Display.REPLACED && !Display.standsInLine(box.style))
            || (!box.isInline() && box.element != null && box.element.isBlock())
            || SET_APART.contains(box.tag())
            || box.style.length(margin, 0) + box.style.length(padding, 0) >= WORD_GAP;
    boolean dropCap =
        box.style.sets(Property.FLOAT)
            && box.children.size() == 1
            && box.children.get(0) instanceof TextRun run
            && run.text.strip().length() == 1;
    if (apart && !code && !dropCap) {
      spans.space();
    }
  }

  private void block(CssBox box) {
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

  private void list(CssBox list) {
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

  private static int headingLevel(CssBox box) {
    String tag = box.tag();
    if (tag.length() == 2 && tag.charAt(0) == 'h' && tag.charAt(1) >= '1' && tag.charAt(1) <= '6') {
      return tag.charAt(1) - '0';
    }
    return box.attribute("role").equals("heading")
        ? Math.max(1, Math.min(6, box.number("aria-level", 2)))
        : 0;
  }

  private @Nullable String target(String address) {
    if (address.isBlank() || address.strip().startsWith("#")) {
      return null;
    }
    String absolute = Addresses.resolve(base, address);
    return absolute.isEmpty() ? address : absolute;
  }

  private void text(TextRun run, CssBox box, boolean silent) {
    int at = 0;
    for (TextRun.Unseen part : run.unseen) {
      seen(silent ? "" : run.text.substring(at, part.start()), run, box);
      String words = run.text.substring(part.start(), part.end());
      hide(new Omitted(part.rule(), words, part.cause()));
      // Hidden text that takes up room parts the words around it; salt of no size does not.
      if (part.rule() != RemovalRule.TINY && words.strip().length() > 1) {
        spans.space();
      }
      at = part.end();
    }
    seen(silent ? "" : run.text.substring(at), run, box);
  }

  private void seen(String words, TextRun run, CssBox box) {
    hidingGoesOn &= words.isBlank();
    boolean spaceless = words.isBlank() && run.style.fontSize() == 0 && box.isInline();
    if (!spaceless) {
      spans.strike(struck);
      spans.append(
          MisleadingGlyphs.asDrawn(words, box),
          code && run.keepsSpaces(),
          run.keepsLineEnds(),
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
      String text = hiding.stream().map(Omitted::text).collect(Collectors.joining(" "));
      entries.add(
          new HtmlOutputItem.Left(
              new Omitted(
                  hiding.get(0).rule(),
                  text.strip().replaceAll("\\s+", " "),
                  hiding.get(0).cause())));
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
