package dev.lazaret.worker.html;

import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.Decoding;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Reads Markdown as it is rendered, so that the HTML in it is judged like any other. */
public final class MarkdownReader implements FormatReader {
  private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
  private static final Pattern FRONT_MATTER =
      Pattern.compile("(?s)---\\R([\\w-]+:.*?)\\R---(\\R|\\z)");

  @Override
  public void read(Input input, Collector out) {
    String source = Decoding.text(input.bytes(), input.job().declaredType());
    Matcher front = FRONT_MATTER.matcher(source);
    if (front.lookingAt()) {
      out.remove(RemovalRule.METADATA, Place.NOWHERE, front.group(1), "front matter");
      source = source.substring(front.end());
    }
    Node document = Parser.builder().extensions(EXTENSIONS).build().parse(source);
    var sourceOnly = new SourceOnly(out);
    document.accept(sourceOnly);
    sourceOnly.reportUnusedDefinitions();
    String html =
        HtmlRenderer.builder().extensions(EXTENSIONS).softbreak("<br>").build().render(document);
    String address = Objects.requireNonNullElse(input.job().url(), "");
    WebPage.read(
        Markup.html("<!doctype html><body>" + html, address), StyleSheets.NONE, false, out);
  }

  /** Finds the text that rendering drops. */
  private static final class SourceOnly extends AbstractVisitor {
    private final Collector out;
    private final List<LinkReferenceDefinition> definitions = new ArrayList<>();
    private final Set<String> targets = new HashSet<>();

    SourceOnly(Collector out) {
      this.out = out;
    }

    @Override
    public void visit(LinkReferenceDefinition definition) {
      definitions.add(definition);
    }

    @Override
    public void visit(Link link) {
      targets.add(link.getDestination());
      visitChildren(link);
    }

    @Override
    public void visit(Image image) {
      targets.add(image.getDestination());
    }

    @Override
    public void visit(FencedCodeBlock code) {
      String[] words = Objects.requireNonNullElse(code.getInfo(), "").split("\\s+", 2);
      out.remove(
          RemovalRule.ATTRIBUTE, Place.NOWHERE, words.length > 1 ? words[1] : "", "info string");
    }

    void reportUnusedDefinitions() {
      for (LinkReferenceDefinition definition : definitions) {
        if (!targets.contains(definition.getDestination())) {
          String title = Objects.requireNonNullElse(definition.getTitle(), "");
          String text = String.join(" ", definition.getLabel(), definition.getDestination(), title);
          out.remove(
              RemovalRule.SOURCE_COMMENT, Place.NOWHERE, text.strip(), "unused link definition");
        }
      }
    }
  }
}
