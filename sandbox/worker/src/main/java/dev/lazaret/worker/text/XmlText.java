package dev.lazaret.worker.text;

import dev.lazaret.wire.Member;
import dev.lazaret.wire.Notation;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.html.HtmlReader;
import dev.lazaret.worker.xml.Xml;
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

  /** Each section of a small document is a block, so that a field's block says where it is. */
  private static final int MAX_SECTIONS = 1_000;

  /** Deeper levels are indented no further, so that the outline cannot outgrow its source. */
  private static final int MAX_INDENT = 12;

  private final ReaderInput input;
  private final ReadingBuilder out;
  private final StringBuilder lines = new StringBuilder();
  private final Map<Xml, Integer> blocks = new IdentityHashMap<>();

  private XmlText(ReaderInput input, ReadingBuilder out) {
    this.input = input;
    this.out = out;
  }

  static void read(ReaderInput input, ReadingBuilder out) {
    Xml root =
        GenericXmlParser.parse(
            input.bytes(),
            input.job().declaredType(),
            (rule, text) -> {
              out.remove(rule, text, "XML markup");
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

  private void write(Xml element, int depth) {
    if (depth == 1 && blocks.size() < MAX_SECTIONS) {
      endBlock();
      blocks.put(element, out.nextBlock());
    }
    if (isXhtml(element)) {
      line(depth, visibleText(element));
      return;
    }
    String attributes =
        element.attributes().stream()
            .map(attribute -> attribute.getKey() + "=" + oneLine(attribute.getValue()))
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
      for (Xml child : element.children()) {
        if (child.is(Xml.TEXT)) {
          line(depth + 1, oneLine(child.text()));
        } else {
          write(child, depth + 1);
        }
      }
    }
  }

  /** Running text with plain elements inside it, such as emphasis, is kept in one piece. */
  private static boolean isSentence(Xml element) {
    return element.children(Xml.TEXT).stream().anyMatch(node -> !node.text().isBlank())
        && element.elements().stream()
            .allMatch(child -> child.isLeaf() && child.attributes().isEmpty() && !isXhtml(child));
  }

  /** Electronic invoices carry their attachments in base64, under a file name. */
  private boolean unpacked(Xml element) {
    String name = element.get("filename");
    if (name.isEmpty() || !element.isLeaf() || !BASE64.matcher(element.text()).matches()) {
      return false;
    }
    String digits = element.text().replaceAll("[\\s=]", "");
    if (digits.length() % 4 == 1 || element.get("mimeCode").isEmpty()) {
      return false;
    }
    out.member(Member.of(name, element.get("mimeCode"), Base64.getDecoder().decode(digits)));
    return true;
  }

  private static boolean isXhtml(Xml element) {
    return element.namespace().equals("http://www.w3.org/1999/xhtml");
  }

  static String asHtml(Xml node) {
    if (node.is(Xml.TEXT)) {
      return node.text().replace("&", "&amp;").replace("<", "&lt;");
    }
    var html = new StringBuilder("<").append(node.name());
    for (Map.Entry<String, String> attribute : node.attributes()) {
      String value = attribute.getValue().replace("&", "&amp;").replace("\"", "&quot;");
      html.append(' ').append(attribute.getKey()).append("=\"").append(value).append('"');
    }
    html.append('>');
    node.children().forEach(child -> html.append(node.is("style") ? child.text() : asHtml(child)));
    // HTML takes an end tag for a line break as a second one.
    return node.is("br") ? html.toString() : html + "</" + node.name() + ">";
  }

  private String visibleText(Xml element) {
    var page = new ReadingBuilder(input.job());
    HtmlReader.readMailBody(asHtml(element), input, page);
    var reading = page.finish(input.format());
    reading
        .removals()
        .forEach(each -> out.remove(each.rule(), each.place(), each.text(), each.cause()));
    List<String> texts = reading.blocks().stream().map(Notation::written).toList();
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
