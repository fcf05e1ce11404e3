package dev.lazaret.worker.html;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Refuses drawings whose references double at each step, before the browser builds them. */
final class SvgReferences {
  private static final long MAX_REFERENCED = 200_000;

  private final Map<String, Element> byAddress = new HashMap<>();
  private final Map<Element, Long> sizes = new IdentityHashMap<>();

  private SvgReferences() {}

  static void check(Document document) {
    List<Element> uses = document.getElementsByTag("use");
    if (!uses.isEmpty()) {
      var references = new SvgReferences();
      document
          .getElementsByAttribute("id")
          .forEach(element -> references.byAddress.putIfAbsent("#" + element.id(), element));
      if (uses.stream().mapToLong(references::size).sum() > MAX_REFERENCED) {
        throw new UnreadableException(Failure.TOO_COMPLEX);
      }
    }
  }

  /** An element that refers to itself counts as nothing there, as it draws nothing. */
  private long size(Element element) {
    Long known = sizes.putIfAbsent(element, 0L);
    if (known != null) {
      return known;
    }
    Element target =
        element.nameIs("use") ? byAddress.get(HtmlActiveContent.address(element).strip()) : null;
    long size = 1 + (target == null ? 0 : size(target));
    for (Element child : element.children()) {
      size += size(child);
    }
    size = Math.min(size, MAX_REFERENCED + 1);
    sizes.put(element, size);
    return size;
  }
}
