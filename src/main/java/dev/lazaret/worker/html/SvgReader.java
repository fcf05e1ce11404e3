package dev.lazaret.worker.html;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.Decoding;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.Input;
import dev.lazaret.worker.Unreadable;
import java.util.List;
import java.util.Objects;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.XmlDeclaration;
import org.jsoup.parser.Parser;

/** Reads the text that a drawing shows when a browser opens it. */
public final class SvgReader implements FormatReader {
  @Override
  public void read(Input input, Collector out) {
    Job job = input.job();
    String address = Objects.requireNonNullElse(job.url(), "");
    Document drawing = Markup.xml(Decoding.html(input.bytes(), job.declaredType()), address);
    Element svg = drawing.firstElementChild();
    if (svg == null) {
      throw new Unreadable(Failure.MALFORMED);
    }
    svg.stream().toList().forEach(SvgReader::normalise);
    Document page = Markup.html("<!doctype html><body style='margin:0;height:100vh'>", address);
    for (XmlDeclaration instruction : drawing.nodeStream(XmlDeclaration.class).toList()) {
      if (instruction.name().equals("xml-stylesheet")) {
        page.head()
            .appendElement("link")
            .attr("rel", "stylesheet")
            .attr("href", instruction.attr("href"));
      }
    }
    page.body()
        .appendChildren(
            drawing.childNodes().stream()
                .filter(node -> node == svg || node instanceof org.jsoup.nodes.Comment)
                .toList());
    for (String side : List.of("width", "height")) {
      svg.attr(side, svg.hasAttr(side) ? svg.attr(side) : "100%");
    }
    svg.children().stream()
        .filter(child -> child.nameIs("title"))
        .findFirst()
        .ifPresent(
            title -> {
              out.title(title.text());
              title.remove();
            });
    WebPage.read(page, job.url() == null ? StyleSheets.NONE : input.styleSheets(), false, out);
  }

  /** Drops prefixes, and takes a file that names no namespace as SVG. */
  private static void normalise(Element element) {
    String namespace = element.tag().namespace();
    element.tagName(
        element.tag().localName(),
        namespace.equals(Parser.NamespaceXml) ? Parser.NamespaceSvg : namespace);
  }
}
