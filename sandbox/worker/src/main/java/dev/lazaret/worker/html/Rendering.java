package dev.lazaret.worker.html;

import dev.lazaret.worker.browser.BoxStyle;
import dev.lazaret.worker.browser.Hiding;
import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** What is known about how a parsed page is shown. */
interface Rendering {
  Document document();

  /** Null for an element that is not rendered. */
  @Nullable BoxStyle style(Element element);

  /** The text, cut where it changes between seen and hidden. */
  List<TextRun> runs(TextNode text);

  /** Why a picture or a tick is not seen, or null if it is. */
  @Nullable Hiding picture(Element element);

  /** Whether the node's text is delivered in another place, as part of an opened section. */
  default boolean isOpenedLater(TextNode text) {
    return false;
  }

  /** What a click on the element brought into view. */
  default List<PageBox> openedBy(Element element) {
    return List.of();
  }
}
