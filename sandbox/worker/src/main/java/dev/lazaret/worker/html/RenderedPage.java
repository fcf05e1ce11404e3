package dev.lazaret.worker.html;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.browser.BoxStyle;
import dev.lazaret.worker.browser.Hiding;
import dev.lazaret.worker.browser.PageWord;
import dev.lazaret.worker.browser.Snapshot;
import dev.lazaret.worker.browser.WholePage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** A snapshot whose words were judged. */
final class RenderedPage implements Rendering {
  private static final Hiding NO_BOX = new Hiding(RemovalRule.NOT_DISPLAYED, "not laid out");
  private static final Pattern DRAWS = Pattern.compile("[^\\s\\p{Z}\\p{Cf}\\p{M}\\p{Cc}]");

  private final Snapshot snapshot;
  private final Set<String> openedLater = new HashSet<>();
  private final Map<Element, List<PageBox>> opened = new IdentityHashMap<>();

  RenderedPage(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  Snapshot snapshot() {
    return snapshot;
  }

  /** Adds what a click showed; the keys are those of its text nodes. */
  void addOpened(Element toggle, PageBox section, Set<String> keys) {
    opened.computeIfAbsent(toggle, unused -> new ArrayList<>()).add(section);
    openedLater.addAll(keys);
  }

  @Override
  public Document document() {
    return snapshot.document();
  }

  @Override
  public @Nullable BoxStyle style(Element element) {
    return snapshot.style(element);
  }

  @Override
  public List<TextRun> runs(TextNode node) {
    String text = node.getWholeText();
    List<TextRun> runs = new ArrayList<>();
    int at = 0;
    int seenFrom = 0;
    for (PageWord word : snapshot.words(node)) {
      Hiding hiding = word.hiding;
      String before = text.substring(at, word.start);
      if (hiding != null || DRAWS.matcher(before).find()) {
        seen(text.substring(seenFrom, at), runs);
        between(before, runs);
        seenFrom = word.start;
      }
      at = word.start + word.text.length();
      if (hiding != null) {
        runs.add(hidden(word.text, hiding, word.area.isEmpty() ? null : WholePage.box(word.area)));
        seenFrom = at;
      }
    }
    int end = DRAWS.matcher(text.substring(at)).find() ? at : text.length();
    seen(text.substring(seenFrom, end), runs);
    between(text.substring(end), runs);
    return runs;
  }

  private static void seen(String text, List<TextRun> runs) {
    if (!text.isEmpty()) {
      runs.add(new TextRun(text, null));
    }
  }

  /** Between the words is white space, unless the browser gave some text no place at all. */
  private static void between(String text, List<TextRun> runs) {
    if (!text.isEmpty()) {
      runs.add(DRAWS.matcher(text).find() ? hidden(text, NO_BOX, null) : new TextRun(text, null));
    }
  }

  private static TextRun hidden(String text, Hiding hiding, @Nullable Box box) {
    return new TextRun(text, new Omitted(hiding.rule(), text, hiding.cause(), box));
  }

  @Override
  public @Nullable Hiding picture(Element element) {
    List<PageWord> picture = snapshot.words(element);
    return picture.isEmpty() ? NO_BOX : picture.get(0).hiding;
  }

  @Override
  public boolean isOpenedLater(TextNode text) {
    return openedLater.contains(snapshot.key(text));
  }

  @Override
  public List<PageBox> openedBy(Element element) {
    return opened.getOrDefault(element, List.of());
  }
}
