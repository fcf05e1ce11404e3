package dev.lazaret.worker.text;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.html.HtmlReader;
import dev.lazaret.worker.xml.Xml;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads an RSS or Atom feed as a feed reader shows it. */
final class FeedText {
  private static final Pattern MARKUP = Pattern.compile("<[A-Za-z!/]|&#?\\w{1,10};");
  private static final Set<String> CONTAINERS = Set.of("channel", "item", "entry", "group");
  private static final Set<String> BODIES =
      Set.of("description", "summary", "content", "encoded", "subtitle", "body");
  private static final Map<String, String> LABELS =
      Map.of(
          "pubDate", "Published",
          "published", "Published",
          "date", "Published",
          "updated", "Updated",
          "author", "Author",
          "creator", "Author",
          "category", "Category");

  private final ReaderInput input;
  private final ReadingBuilder out;

  FeedText(ReaderInput input, ReadingBuilder out) {
    this.input = input;
    this.out = out;
  }

  static boolean isFeed(Xml root) {
    return root.is("rss")
        || (root.is("feed") && root.namespace().matches("(?i).*atom.*"))
        || (root.is("RDF") && root.child("channel").exists());
  }

  void read(Xml container) {
    boolean isEntry = container.is("item") || container.is("entry");
    container.children("title").stream().findFirst().ifPresent(t -> title(t, isEntry));
    for (Xml child : container.elements()) {
      String label = LABELS.get(child.name());
      if (CONTAINERS.contains(child.name())) {
        read(child);
      } else if (BODIES.contains(child.name())) {
        html(child.isLeaf() ? child.text() : XmlText.asHtml(child));
      } else if (child.is("link")) {
        link(child);
      } else if (label != null) {
        labelled(label, child);
      } else if (!child.is("title") && WordComparison.isProse(child.text())) {
        out.remove(RemovalRule.METADATA, child.text(), child.name());
      }
    }
  }

  private void title(Xml element, boolean isEntry) {
    int level = isEntry ? 2 : 1;
    String text = XmlText.oneLine(element.isLeaf() ? element.text() : XmlText.asHtml(element));
    if (MARKUP.matcher(text).find()) {
      html("<h" + level + ">" + text + "</h" + level + ">");
      return;
    }
    if (!isEntry && out.nextBlock() == 0) {
      out.title(text);
    }
    out.add(new Block.Heading(level, List.of(Span.of(text)), Place.NOWHERE));
  }

  private void link(Xml element) {
    String url = (element.get("href") + element.text()).strip();
    if (Set.of("", "alternate").contains(element.get("rel"))) {
      out.add(new Block.Paragraph(List.of(new Span(url, url, null)), Place.NOWHERE));
    }
  }

  private void labelled(String label, Xml element) {
    String value =
        element.isLeaf()
            ? element.text() + element.get("term")
            : element.children("name").stream().map(Xml::text).collect(Collectors.joining(" "));
    if (MARKUP.matcher(value).find()) {
      html(label + ": " + value);
    } else if (!value.isBlank()) {
      out.add(Block.paragraph(label + ": " + XmlText.oneLine(value), Place.NOWHERE));
    }
  }

  private void html(String html) {
    if (MARKUP.matcher(html).find()) {
      HtmlReader.readMailBody(html, input, out);
    } else {
      out.add(Block.paragraph(XmlText.oneLine(html), Place.NOWHERE));
    }
  }
}
