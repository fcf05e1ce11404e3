package dev.lazaret.worker.html;

import dev.lazaret.worker.browser.BoxStyle;
import dev.lazaret.worker.browser.Hiding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** A page that {@link PlainHtml} admits: all of its body is seen, in the default styles. */
record PlainPage(Document document) implements Rendering {
  private static final Map<String, String> DISPLAYS = displays();

  private static Map<String, String> displays() {
    Map<String, String> byTag = new HashMap<>();
    Map.of(
            "none", "head title meta style",
            "block",
                "html body p div hr h1 h2 h3 h4 h5 h6 ul ol dl dt dd blockquote pre center section article header footer main nav address",
            "inline",
                "span br wbr a b i u em strong s del strike ins code tt kbd sub sup small font abbr cite img o:p",
            "list-item", "li",
            "table", "table",
            "table-caption", "caption",
            "table-row-group", "thead tbody tfoot",
            "table-row", "tr",
            "table-cell", "td th")
        .forEach(
            (display, tags) -> Stream.of(tags.split(" ")).forEach(tag -> byTag.put(tag, display)));
    return Map.copyOf(byTag);
  }

  /** Null for an element that plain HTML does not have. */
  static @Nullable String display(Element element) {
    return DISPLAYS.get(element.normalName());
  }

  @Override
  public @Nullable BoxStyle style(Element element) {
    String display = display(element);
    if (display == null || display.equals("none")) {
      return null;
    }
    boolean preformatted =
        element.nameIs("pre")
            || element.parents().stream().anyMatch(around -> around.nameIs("pre"));
    boolean struck = element.nameIs("s") || element.nameIs("del") || element.nameIs("strike");
    return BoxStyle.plain(display, preformatted ? "preserve" : "collapse", struck);
  }

  @Override
  public List<TextRun> runs(TextNode text) {
    return List.of(new TextRun(text.getWholeText(), null));
  }

  @Override
  public @Nullable Hiding picture(Element element) {
    return null;
  }
}
