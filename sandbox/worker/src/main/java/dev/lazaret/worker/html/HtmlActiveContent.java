package dev.lazaret.worker.html;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.browser.PageSource;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/** Names what an element would run, send or fetch, and the text that only its attributes hold. */
final class HtmlActiveContent {
  private static final Pattern REMOTE = Pattern.compile("(?i)\\s*(https?:|[/\\\\]{2})");
  private static final Pattern SCRIPT_TYPE =
      Pattern.compile("(?i)|module|.*(java|ecma|j|vb|live)script.*");
  private static final Set<String> DESCRIPTIONS =
      Set.of("title", "aria-label", "aria-description", "summary");

  private HtmlActiveContent() {}

  static void report(Element element, Consumer<Omitted> out) {
    String tag = element.normalName();
    switch (tag) {
      case "script" ->
          out.accept(
              isScript(element)
                  ? new Omitted(RemovalRule.SCRIPT, "", element.attr("src"))
                  : new Omitted(
                      RemovalRule.METADATA, element.data() + element.wholeOwnText(), "data block"));
      case "form" -> out.accept(new Omitted(RemovalRule.FORM, "", element.attr("action")));
      case "iframe", "frame", "fencedframe" ->
          out.accept(new Omitted(RemovalRule.FRAME, "", element.attr("src")));
      case "object", "embed", "applet" ->
          out.accept(
              new Omitted(
                  RemovalRule.EMBEDDED_OBJECT, "", element.attr("data") + element.attr("src")));
      case "meta" -> meta(element, out);
      case "img", "input", "source" ->
          image(element.attr(element.hasAttr("src") ? "src" : "srcset"), out);
      case "use" -> {
        if (!address(element).isBlank() && !address(element).strip().startsWith("#")) {
          out.accept(new Omitted(RemovalRule.EXTERNAL_REFERENCE, "", address(element)));
        }
      }
      case "image" -> image(address(element), out);
      case "video" -> image(element.attr("poster"), out);
      default -> {}
    }
    if (element.attributesSize() > 0) {
      for (Attribute attribute : element.attributes()) {
        String name = attribute.getKey();
        if (name.startsWith("on") && name.length() > 2) {
          out.accept(new Omitted(RemovalRule.EVENT_HANDLER, "", name));
        } else if (DESCRIPTIONS.contains(name)) {
          out.accept(new Omitted(RemovalRule.ATTRIBUTE, attribute.getValue(), name));
        }
      }
    }
  }

  static boolean isScript(Element element) {
    return element.nameIs("script") && SCRIPT_TYPE.matcher(element.attr("type").strip()).matches();
  }

  /** What a link or an SVG element points at. */
  static String address(Element element) {
    return element.attr(element.hasAttr("href") ? "href" : "xlink:href");
  }

  static void image(String address, Consumer<Omitted> out) {
    if (REMOTE.matcher(address).lookingAt() && !address.startsWith(PageSource.NOWHERE)) {
      out.accept(new Omitted(RemovalRule.REMOTE_IMAGE, "", address));
    }
  }

  private static void meta(Element element, Consumer<Omitted> out) {
    String content = element.attr("content");
    String name = element.attr("name") + element.attr("property") + element.attr("itemprop");
    if (element.attr("http-equiv").strip().equalsIgnoreCase("refresh")) {
      out.accept(new Omitted(RemovalRule.REDIRECT, "", content));
    } else if (!name.isEmpty()
        && !name.matches("(?i)viewport|.*color-schemes?|generator")
        && content.strip().contains(" ")) {
      out.accept(new Omitted(RemovalRule.METADATA, content, "meta " + name));
    }
  }
}
