package dev.lazaret.worker.mail;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.html.HtmlReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * Finds the pictures that an HTML body places out of sight. A client does not list them among the
 * attachments either, so nobody sees the text that OCR would find in them.
 */
final class InlinePictures {
  private InlinePictures() {}

  /**
   * Reports an Outlook attachment that is a hidden picture. Its Content-ID has no angle brackets.
   */
  static boolean reportIfHidden(String contentId, Set<String> hidden, ReadingBuilder out) {
    String id = "<" + contentId + ">";
    if (contentId.isEmpty() || !hidden.contains(id)) {
      return false;
    }
    out.remove(RemovalRule.NOT_DISPLAYED, id, "inline picture");
    return true;
  }

  /** Returns the Content-IDs, in angle brackets, that the body refers to and nowhere shows. */
  static Set<String> hiddenIn(String html, ReaderInput mail) {
    if (!html.toLowerCase(Locale.ROOT).contains("cid:")) {
      return Set.of();
    }
    Document page = Jsoup.parse(html);
    page.outputSettings().prettyPrint(false);
    Map<String, String> byMark = new HashMap<>();
    for (Element picture : page.select("img[src^=cid:]")) {
      String mark = "picture-" + byMark.size();
      byMark.put(mark, "<" + picture.attr("src").strip().substring("cid:".length()) + ">");
      picture.attr("alt", mark);
    }
    Set<String> hidden = new HashSet<>(byMark.values());
    if (!hidden.isEmpty()) {
      // The page reader gives the alt text of just those pictures that are in view.
      Job job =
          new Job(
              "",
              null,
              null,
              new ReadOptions(Set.of(Extra.ALT_TEXT), false, false, List.of()),
              mail.job().allowance());
      var trial = new ReadingBuilder(job);
      HtmlReader.readMailBody(page.outerHtml(), mail, trial);
      trial.finish(Format.EML).blocks().forEach(block -> hidden.remove(byMark.get(block.text())));
    }
    return hidden;
  }
}
