package dev.lazaret.worker.html;

import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.browser.PageWord;
import dev.lazaret.worker.browser.PixelJudge;
import dev.lazaret.worker.browser.Snapshot;
import dev.lazaret.worker.browser.Tab;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Finds the delivered text that a common mail client would not show. */
final class MailClients {
  private static final int PHONE_WIDTH = 375;
  private static final Pattern BY_WIDTH = Pattern.compile("(?i)media[^{>]{0,200}width");
  private static final Pattern BY_SCHEME = Pattern.compile("(?i)color-scheme");
  private static final Pattern OUTLOOK_HIDES = Pattern.compile("(?i)mso-hide\\s*:\\s*all");

  private MailClients() {}

  static void report(String html, Tab tab, Snapshot page, ReadingBuilder out) {
    List<PageWord> seen =
        page.words().stream().filter(word -> word.isSeen() && !word.isPicture()).toList();
    if (OUTLOOK_HIDES.matcher(html).find()) {
      Set<PageWord> hidden =
          hiddenInOutlook(html, page.document())
              .flatMap(page::wordsWithin)
              .collect(Collectors.toSet());
      note(seen.stream().filter(hidden::contains), "Outlook (mso-hide)", out);
    }
    if (BY_SCHEME.matcher(html).find()) {
      tab.preferDark(true);
      judgeAgain(seen, tab, page, "dark mode", out);
      tab.preferDark(false);
    }
    if (BY_WIDTH.matcher(html).find()) {
      tab.resize(PHONE_WIDTH);
      judgeAgain(seen, tab, page, "a phone's width", out);
      tab.resize(Tab.WIDTH);
    }
  }

  private static void judgeAgain(
      List<PageWord> seen, Tab tab, Snapshot page, String client, ReadingBuilder out) {
    new PixelJudge(tab, page).judge(seen);
    note(seen.stream().filter(word -> !word.isSeen()), client, out);
    seen.forEach(word -> word.hiding = null);
  }

  /** Chromium drops the property, so it is looked for in the source. */
  private static Stream<Element> hiddenInOutlook(String html, Document page) {
    List<Element> hidden =
        new ArrayList<>(page.getElementsByAttributeValueMatching("style", OUTLOOK_HIDES));
    for (Element sheet : HtmlParsing.html(html, "").getElementsByTag("style")) {
      for (String rule : sheet.data().replaceAll("(?s)/\\*.*?\\*/|<!--|-->", "").split("}", -1)) {
        String[] parts = rule.split("\\{", -1);
        if (parts.length > 1 && OUTLOOK_HIDES.matcher(parts[parts.length - 1]).find()) {
          hidden.addAll(select(page, parts[parts.length - 2]));
        }
      }
    }
    return hidden.stream();
  }

  private static List<Element> select(Document page, String selector) {
    try {
      return page.select(selector);
    } catch (IllegalArgumentException | IllegalStateException e) {
      // Outlook knows fewer selectors than jsoup does.
      return List.of();
    }
  }

  private static void note(Stream<PageWord> words, String client, ReadingBuilder out) {
    String text = words.map(word -> word.text).collect(Collectors.joining(" "));
    out.remove(RemovalRule.HIDDEN_IN_SOME_CLIENTS, Place.NOWHERE, text, client);
  }
}
