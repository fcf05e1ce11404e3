package dev.lazaret.worker.mail;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.html.HtmlReader;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;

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
    Set<String> hidden = contentIds(Jsoup.parse(html).select("img").eachAttr("src"));
    if (!hidden.isEmpty()) {
      hidden.removeAll(contentIds(HtmlReader.imagesInView(html, mail)));
    }
    return hidden;
  }

  private static Set<String> contentIds(Collection<String> sources) {
    return sources.stream()
        .map(String::strip)
        .filter(source -> source.toLowerCase(Locale.ROOT).startsWith("cid:"))
        .map(source -> "<" + source.substring("cid:".length()) + ">")
        .collect(Collectors.toCollection(HashSet::new));
  }
}
