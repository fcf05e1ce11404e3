package dev.lazaret.worker.html;

import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.TextDecoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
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
  private static final List<Extension> EXTENSIONS =
      List.of(
          TablesExtension.create(),
          StrikethroughExtension.builder().requireTwoTildes(true).build());
  private static final Pattern FRONT_MATTER =
      Pattern.compile("(?s)---\\R([\\w-]+:.*?)\\R---(\\R|\\z)");

  @Override
  public void read(ReaderInput input, ReadingBuilder out) {
    read(TextDecoder.text(input.bytes(), input.job().declaredType()), input, out);
  }

  /** Reads decoded Markdown. */
  public static void read(String markdown, ReaderInput input, ReadingBuilder out) {
    String source = markdown;
    Matcher front = FRONT_MATTER.matcher(source);
    if (front.lookingAt()) {
      out.remove(RemovalRule.METADATA, Place.NOWHERE, front.group(1), "front matter");
      source = source.substring(front.end());
    }
    Node document =
        Parser.builder()
            .extensions(EXTENSIONS)
            .includeSourceSpans(org.commonmark.parser.IncludeSourceSpans.BLOCKS)
            .build()
            .parse(source);
    var sourceOnly = new SourceOnly(source, out);
    document.accept(sourceOnly);
    sourceOnly.reportUnusedDefinitions();
    String html =
        HtmlRenderer.builder().extensions(EXTENSIONS).softbreak("<br>").build().render(document);
    WebPage.read("<!doctype html><body>" + html, WebPage.Use.PROSE, input, out);
  }

  /** Finds the text that rendering drops. */
  private static final class SourceOnly extends AbstractVisitor {
    private static final Pattern FOOTNOTE_MARK = Pattern.compile("\\[\\^[^]\\s]{1,99}](?!:)");
    private static final Pattern FOOTNOTE =
        Pattern.compile("(?s)(\\[\\^[^]\\s]{1,99}]):\\s*+((?:(?!\\n\\[\\^).)*+)");
    private static final Pattern CELL_EDGE = Pattern.compile("(?<!\\\\)\\|");

    private final String source;
    private final Set<String> footnotesInUse;
    private final ReadingBuilder out;
    private final List<LinkReferenceDefinition> definitions = new ArrayList<>();
    private final Set<String> targets = new HashSet<>();

    SourceOnly(String source, ReadingBuilder out) {
      this.source = source;
      this.out = out;
      footnotesInUse =
          FOOTNOTE_MARK
              .matcher(source)
              .results()
              .map(java.util.regex.MatchResult::group)
              .collect(Collectors.toSet());
    }

    private String sourceOf(Node node) {
      return node.getSourceSpans().stream()
          .map(
              span ->
                  source.substring(span.getInputIndex(), span.getInputIndex() + span.getLength()))
          .collect(Collectors.joining("\n"));
    }

    /** Where footnotes are rendered, one that nothing refers to is left out. */
    @Override
    public void visit(org.commonmark.node.Paragraph paragraph) {
      Matcher note = FOOTNOTE.matcher(sourceOf(paragraph));
      if (note.matches() && !footnotesInUse.contains(note.group(1))) {
        out.remove(RemovalRule.SOURCE_COMMENT, Place.NOWHERE, note.group(2), "unused footnote");
        paragraph.unlink();
      } else {
        visitChildren(paragraph);
      }
    }

    /** A row's cells beyond those of the header are dropped. */
    @Override
    public void visit(org.commonmark.node.CustomNode node) {
      if (node instanceof org.commonmark.ext.gfm.tables.TableRow) {
        int cells = 0;
        for (Node cell = node.getFirstChild(); cell != null; cell = cell.getNext()) {
          cells++;
        }
        String[] parts =
            CELL_EDGE.split(sourceOf(node).strip().replaceFirst("^\\|", ""), cells + 1);
        String beyond = parts.length > cells ? parts[cells].replace('|', ' ').strip() : "";
        out.remove(RemovalRule.NOT_DISPLAYED, Place.NOWHERE, beyond, "cell beyond the header's");
      }
      visitChildren(node);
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
        if (footnotesInUse.contains("[" + definition.getLabel() + "]")) {
          definition.insertAfter(new org.commonmark.node.Text(sourceOf(definition)));
        } else if (!targets.contains(definition.getDestination())) {
          String title = Objects.requireNonNullElse(definition.getTitle(), "");
          String text = String.join(" ", definition.getLabel(), definition.getDestination(), title);
          out.remove(
              RemovalRule.SOURCE_COMMENT, Place.NOWHERE, text.strip(), "unused link definition");
        }
      }
    }
  }
}
