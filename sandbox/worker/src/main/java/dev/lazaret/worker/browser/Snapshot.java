package dev.lazaret.worker.browser;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.TagSet;
import org.jspecify.annotations.Nullable;

/**
 * A page as the browser holds it at one moment, as a jsoup tree in the order of rendering. Shadow
 * trees, frames, generated text and the text of controls are part of that tree.
 */
public final class Snapshot {
  /** Pages full of advertisements have dozens. The content of further frames is not read. */
  private static final int MAX_FRAMES = 30;

  private final Document document = new Document("");
  private final TagSet tags = TagSet.Html();
  private final Map<Element, BoxStyle> styles = new IdentityHashMap<>();
  private final Map<Node, List<PageWord>> wordsByNode = new IdentityHashMap<>();
  private final Map<Node, String> keys = new IdentityHashMap<>();
  private final List<PageWord> words = new ArrayList<>();
  private final List<FrameScript> frames = new ArrayList<>();
  private final InnerNodes inner;
  private final Tab tab;
  private String title = "";
  private boolean framesUnread;

  public Snapshot(Tab tab) {
    this.tab = tab;
    tab.top().call("flattenQuotes");
    tab.top().call("rest");
    inner = new InnerNodes(tab);
    read(tab.top(), document, new Point2D.Double());
  }

  public Document document() {
    return document;
  }

  public String title() {
    return title;
  }

  /** Null for an element that is not rendered. */
  public @Nullable BoxStyle style(Element element) {
    return styles.get(element);
  }

  /** All words and pictures. */
  public List<PageWord> words() {
    return words;
  }

  /** The words of a text node, or the picture that an element is. */
  public List<PageWord> words(Node node) {
    return wordsByNode.getOrDefault(node, List.of());
  }

  public Stream<PageWord> wordsWithin(Element element) {
    return element.nodeStream(TextNode.class).flatMap(text -> words(text).stream());
  }

  /** The same in each snapshot of a page, for as long as the node and its text stay. */
  public String key(Node node) {
    return keys.getOrDefault(node, "");
  }

  public boolean hasUnreadFrames() {
    return framesUnread;
  }

  List<FrameScript> frames() {
    return frames;
  }

  private void read(FrameScript frame, Element into, Point2D origin) {
    frames.add(frame);
    frame.callOnNodes("adopt", inner.shadowRoots(frame.id()));
    frame.call("rest");
    List<InnerNodes.Generated> generated = inner.generated(frame.id());
    JsonNode page =
        frame.callOnNodes(
            "capture", generated.stream().map(InnerNodes.Generated::host).toList(), generated);
    String base = page.path("base").asText();
    if (into == document) {
      title = page.path("title").asText();
    }
    BoxStyle[] table = DevTools.JSON.convertValue(page.path("styles"), BoxStyle[].class);
    List<Node> made = new ArrayList<>();
    Map<Integer, Element> elements = new HashMap<>();
    for (JsonNode entry : page.path("nodes")) {
      int parentIndex = entry.path("parent").asInt();
      Element parent = parentIndex < 0 ? into : (Element) made.get(parentIndex);
      Node node = node(entry);
      parent.appendChild(node);
      made.add(node);
      String text = entry.path("text").asText();
      keys.put(node, frame.id() + " " + entry.path("id").asText() + " " + text.hashCode());
      if (node instanceof Element element && entry.has("style")) {
        styles.put(element, table[entry.path("style").asInt()]);
        elements.put(entry.path("id").asInt(-1), element);
      }
      if (parentIndex < 0) {
        node.setBaseUri(base.startsWith(PageSource.NOWHERE) ? "" : base);
      }
      for (JsonNode place : entry.path("words")) {
        Rectangle2D area = FrameScript.rectangle(place, 3);
        area.setRect(
            area.getX() + origin.getX(),
            area.getY() + origin.getY(),
            area.getWidth(),
            area.getHeight());
        int start = place.path(1).asInt();
        var word =
            new PageWord(
                frame,
                place.path(0).asInt(),
                text.substring(start, place.path(2).asInt()),
                start,
                node instanceof Element own ? own : parent,
                area);
        words.add(word);
        wordsByNode.computeIfAbsent(node, unused -> new ArrayList<>()).add(word);
      }
    }
    if (tab.runsScripts()) {
      inner.frames(frame.id()).forEach((child, owner) -> readFrame(frame, child, owner, elements));
    }
  }

  private void readFrame(FrameScript parent, String id, int owner, Map<Integer, Element> elements) {
    int number = parent.callOnNodes("idOf", List.of(owner)).asInt();
    Element element = elements.get(number);
    if (element == null || words(element).isEmpty() || words(element).get(0).area.isEmpty()) {
      return;
    }
    Rectangle2D area = words(element).get(0).area;
    try {
      if (frames.size() > MAX_FRAMES) {
        framesUnread = true;
      } else {
        read(parent.child(id, number), element, new Point2D.Double(area.getX(), area.getY()));
      }
    } catch (DevTools.Refusal e) {
      framesUnread = true;
    }
  }

  private Node node(JsonNode entry) {
    if (entry.has("comment")) {
      return new Comment(entry.path("comment").asText());
    } else if (entry.has("text")) {
      return new TextNode(entry.path("text").asText());
    }
    String space = entry.has("svg") ? Parser.NamespaceSvg : Parser.NamespaceHtml;
    var element = new Element(tags.valueOf(entry.path("tag").asText(), space), null);
    entry
        .path("attributes")
        .forEach(pair -> element.attributes().put(pair.path(0).asText(), pair.path(1).asText()));
    if (element.nameIs("option")) {
      element.attr("selected", entry.has("chosen"));
    }
    return element;
  }
}
