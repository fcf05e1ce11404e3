package dev.lazaret.worker.text;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.Input;
import dev.lazaret.worker.html.HtmlReader;
import java.util.Base64;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes an XML document as an indented outline: {@code Name (attribute=value): text}. */
final class XmlText {
  private static final Pattern SPACES = Pattern.compile("\\s+");
  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/\\s]{8,}+={0,2}\\s*+");

  /** Each of a small document's sections is a block, so that a field's place says something. */
  private static final int MAX_SECTIONS = 1_000;

  /** Deeper levels are indented no further, so that the outline cannot outgrow its source. */
  private static final int MAX_INDENT = 12;

  private final Input input;
  private final Collector out;
  private final StringBuilder lines = new StringBuilder();
  private final Map<XmlNode.Element, Integer> blocks = new IdentityHashMap<>();

  private XmlText(Input input, Collector out) {
    this.input = input;
    this.out = out;
  }

  static void read(Input input, Collector out) {
    XmlNode.Element root =
        XmlParser.parse(
            input.bytes(),
            input.job().declaredType(),
            (rule, text) -> {
              out.remove(rule, Place.NOWHERE, text, "XML markup");
              // A browser would show the document through this style sheet.
              if (rule == RemovalRule.METADATA && text.startsWith("xml-stylesheet ")) {
                out.markVisibilityPartial();
              }
            });
    if (FeedText.isFeed(root)) {
      new FeedText(input, out).read(root);
      return;
    }
    var outline = new XmlText(input, out);
    outline.write(root, 0);
    outline.endBlock();
    XmlValues.emit(root, true, child -> outline.blocks.getOrDefault(child, 0), out);
  }

  private void write(XmlNode.Element element, int depth) {
    if (depth == 1 && blocks.size() < MAX_SECTIONS) {
      endBlock();
      blocks.put(element, out.nextBlock());
    }
    if (element.isXhtml()) {
      line(depth, visibleText(element));
      return;
    }
    String attributes =
        element.attributes().stream()
            .map(attribute -> attribute.name() + "=" + oneLine(attribute.value()))
            .collect(Collectors.joining(", ", " (", ")"));
    String label = element.name() + (element.attributes().isEmpty() ? "" : attributes);
    if (unpacked(element)) {
      line(depth, label);
    } else if (element.isLeaf() || isSentence(element)) {
      String text =
          element
              .text()
              .strip()
              .lines()
              .map(String::strip)
              .collect(Collectors.joining("\n" + indent(depth + 1)));
      line(depth, text.isEmpty() ? label : label + ": " + text);
    } else {
      line(depth, label);
      for (XmlNode node : element.content()) {
        if (node instanceof XmlNode.Element child) {
          write(child, depth + 1);
        } else {
          line(depth + 1, oneLine(node.text()));
        }
      }
    }
  }

  /** Running text with plain elements inside it, such as emphasis, is kept in one piece. */
  private static boolean isSentence(XmlNode.Element element) {
    return element.content().stream()
            .anyMatch(node -> node instanceof XmlNode.Text && !node.text().isBlank())
        && element
            .children()
            .allMatch(child -> child.isLeaf() && child.attributes().isEmpty() && !child.isXhtml());
  }

  /** Electronic invoices carry their attachments in base64, under a file name. */
  private boolean unpacked(XmlNode.Element element) {
    String name = element.attribute("filename");
    if (name.isEmpty() || !element.isLeaf() || !BASE64.matcher(element.text()).matches()) {
      return false;
    }
    String digits = element.text().replaceAll("[\\s=]", "");
    if (digits.length() % 4 == 1 || element.attribute("mimeCode").isEmpty()) {
      return false;
    }
    out.member(Member.of(name, element.attribute("mimeCode"), Base64.getDecoder().decode(digits)));
    return true;
  }

  private String visibleText(XmlNode.Element element) {
    var page = new Collector(input.job());
    HtmlReader.readMailBody(element.asHtml(), input, page);
    var reading = page.finish(input.format());
    reading
        .removals()
        .forEach(each -> out.remove(each.rule(), each.place(), each.text(), each.cause()));
    List<String> texts = reading.blocks().stream().map(Block::text).toList();
    return String.join("\n", texts);
  }

  private void line(int depth, String text) {
    if (!text.isEmpty()) {
      lines.append(indent(depth)).append(text).append('\n');
    }
  }

  private static String indent(int depth) {
    return "  ".repeat(Math.min(depth, MAX_INDENT));
  }

  private void endBlock() {
    PlainText.add(PlainText.withLineFeeds(lines.toString()), out);
    lines.setLength(0);
  }

  static String oneLine(String text) {
    return SPACES.matcher(text).replaceAll(" ").strip();
  }
}
