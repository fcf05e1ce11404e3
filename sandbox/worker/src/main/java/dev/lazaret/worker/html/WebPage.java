package dev.lazaret.worker.html;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.css.Cascade;
import dev.lazaret.worker.css.Effort;
import dev.lazaret.worker.css.Term;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.Layout;
import dev.lazaret.worker.layout.Omitted;
import dev.lazaret.worker.paint.Pictures;
import dev.lazaret.worker.paint.Sight;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Reads a parsed page: styles, boxes, layout, what can be seen of it, and then its blocks. */
final class WebPage {
  /** A page with scripts and fewer letters than this may be a shell that they fill. */
  private static final int SHELL_LETTERS = 300;

  private static final String MOUNT_POINTS =
      "#root, #app, #__next, #__nuxt, #___gatsby, app-root, [ng-app], [data-reactroot]";

  /** Pages fade their text in, or lift a loading screen off it, by script. */
  private static final Set<RemovalRule> VEILS =
      Set.of(RemovalRule.TRANSPARENT, RemovalRule.COVERED);

  private static final int VEILED_PER_SEEN = 4;

  private WebPage() {}

  /** Returns what it delivered and removed. */
  static List<HtmlOutputItem> read(
      Document document, StyleSheets sheets, boolean mainOnly, ReadingBuilder out) {
    Map<String, Element> byId = new HashMap<>();
    document
        .getElementsByAttribute("id")
        .forEach(element -> byId.putIfAbsent(element.id(), element));
    SvgAnimations.settle(document, byId);
    var effort = new Effort();
    var cascade = new Cascade(sheets, HtmlParsing.isQuirky(document), effort);
    var tree = new BoxTree(document, byId, out.includes(Extra.COLLAPSED));
    CssBox root = tree.build(cascade);
    Layout.page(root, byId);
    boolean sure =
        Sight.judge(root, new Pictures(byId, !document.location().isEmpty(), effort), effort);
    if (tree.isPartial() || !sure) {
      out.markVisibilityPartial();
    }
    List<HtmlOutputItem> entries =
        BlockWriter.write(
            root, document.baseUri(), mainOnly ? MainContent.surroundings(root) : box -> false);
    entries.forEach(entry -> deliver(entry, out));
    return entries;
  }

  /** Says so if what a visitor would read is put there, or uncovered, by scripts. */
  static void reportShell(Document document, List<HtmlOutputItem> entries, ReadingBuilder out) {
    if (document.stream().anyMatch(HtmlActiveContent::isScript) && isShell(document, entries)) {
      out.remove(
          RemovalRule.NEEDS_JAVASCRIPT, Place.NOWHERE, "", "scripts and little text in view");
    }
  }

  private static boolean isShell(Document document, List<HtmlOutputItem> entries) {
    List<Block> blocks = HtmlOutputItem.blocks(entries);
    int letters = blocks.stream().mapToInt(block -> block.text().length()).sum();
    int veiled =
        entries.stream()
            .mapToInt(
                entry ->
                    entry instanceof HtmlOutputItem.Left left
                            && VEILS.contains(left.omitted().rule())
                        ? left.omitted().text().length()
                        : 0)
            .sum();
    if (letters >= SHELL_LETTERS || veiled > VEILED_PER_SEEN * letters) {
      return veiled > VEILED_PER_SEEN * letters;
    }
    return document.select("noscript").stream()
            .anyMatch(notice -> Term.lower(notice.data() + notice.text()).contains("javascript"))
        || blocks.stream()
            .allMatch(
                block ->
                    block
                        .text()
                        .matches(
                            "(?is)\\W*(loading|please wait).{0,30}|.*(enable|requires?) javascript.*"))
        || document.select(MOUNT_POINTS).stream().anyMatch(mount -> !mount.hasText());
  }

  private static void deliver(HtmlOutputItem entry, ReadingBuilder out) {
    if (entry instanceof HtmlOutputItem.Shown shown) {
      out.add(shown.block());
    } else if (entry instanceof HtmlOutputItem.Left left) {
      Omitted omitted = left.omitted();
      if (omitted.rule() == RemovalRule.ALT_TEXT) {
        out.extra(Extra.ALT_TEXT, Place.NOWHERE, omitted.text(), omitted.cause());
      } else if (omitted.rule() == RemovalRule.COLLAPSED) {
        out.extra(Extra.COLLAPSED, Place.NOWHERE, omitted.text(), omitted.cause());
      } else {
        out.remove(omitted.rule(), Place.NOWHERE, omitted.text(), omitted.cause());
      }
    }
  }
}
