package dev.lazaret.worker.text;

import dev.lazaret.wire.MarkupSigns;
import dev.lazaret.worker.TextTypes;
import java.util.regex.Pattern;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/**
 * The markup in a text that a renderer would act on: HTML, images and unsafe links. What stands in
 * a code span or block does not count, and neither does a bare {@code <name>}.
 */
final class LiveMarkup extends AbstractVisitor {
  private static final Pattern TAG =
      Pattern.compile(
          "(?i)<!--|<!doctype|</(?:%s)\\s*+>|<(?:%s)[\\s/>]"
              .formatted(TextTypes.HTML_ELEMENTS, MarkupSigns.OPAQUE_ELEMENTS));
  private static final Pattern WITH_ATTRIBUTES =
      Pattern.compile("(?i)<(?!https?://)[a-z][\\w:-]*+[\\s/]([^>]*+)(>?)");
  private static final Pattern ATTRIBUTE = Pattern.compile("(?i)=|hidden|popover");
  private static final Pattern PAGE =
      Pattern.compile("(?i)\\s*+<(?:!doctype\\s+html|html|head|body)[\\s>]");

  /**
   * This matches an unsafe link, but not names such as {@code std::string} and {@code soap:Body}.
   */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "(?is)(?!(?:https?|mailto|tel|sms|cid|geo):|\\w++::)[a-z][a-z0-9+.-]*+:\\w*+\\W.*");

  private static final String LOADING =
      "img, image, picture, video, audio, source, link, meta, base, object, embed, iframe, frame,"
          + " form, svg, script, style, [background], [style*=url]";

  private final String text;
  private final StringBuilder outsideCode = new StringBuilder();
  private boolean image;
  private boolean unsafeLink;
  private boolean comment;

  LiveMarkup(String text) {
    this.text = text;
    if (isPage()) {
      outsideCode.append(text);
    }
    Parser.builder().build().parse(text).accept(this);
  }

  /** Browsers drop control characters and leading spaces from a target before they read it. */
  static boolean isUnsafe(String target) {
    return UNSAFE.matcher(target.replaceAll("[\\x00-\\x20\\p{Cf}]", "")).matches();
  }

  boolean isPresent() {
    return image
        || unsafeLink
        || comment
        || TAG.matcher(outsideCode).find()
        || WITH_ATTRIBUTES
            .matcher(outsideCode)
            .results()
            .anyMatch(tag -> !tag.group(2).isEmpty() && ATTRIBUTE.matcher(tag.group(1)).find());
  }

  boolean isDocument() {
    return PAGE.matcher(text).lookingAt();
  }

  /** Returns whether it is HTML from end to end, whose indented lines are not Markdown's code. */
  boolean isPage() {
    String bare = text.strip();
    return isDocument() || (bare.startsWith("<") && bare.endsWith(">") && !bare.contains("```"));
  }

  boolean loadsOrRuns() {
    if (image || unsafeLink) {
      return true;
    }
    Element html = Jsoup.parse(outsideCode.toString());
    return html.selectFirst(LOADING) != null
        || html.stream()
            .flatMap(one -> one.attributes().asList().stream())
            .anyMatch(LiveMarkup::runs);
  }

  /** Returns whether the attribute runs code. A handler in braces is JSX, and does not count. */
  private static boolean runs(Attribute attribute) {
    String key = attribute.getKey();
    return key.startsWith("on")
        ? !attribute.getValue().startsWith("{")
        : (key.endsWith("href") || key.endsWith("action")) && isUnsafe(attribute.getValue());
  }

  @Override
  public void visit(Image node) {
    image = true;
  }

  @Override
  public void visit(Link link) {
    unsafeLink |= isUnsafe(link.getDestination());
    visitChildren(link);
  }

  /** A definition that leads nowhere is how Markdown writes a comment. */
  @Override
  public void visit(LinkReferenceDefinition definition) {
    comment |= definition.getTitle() != null && definition.getDestination().matches("#?");
  }

  @Override
  public void visit(Paragraph paragraph) {
    visitChildren(paragraph);
    outsideCode.append('\n');
  }

  @Override
  public void visit(SoftLineBreak lineEnd) {
    outsideCode.append('\n');
  }

  /** A tag that Markdown takes for words may still be one to a browser. */
  @Override
  public void visit(Text words) {
    outsideCode.append(words.getLiteral());
  }

  @Override
  public void visit(HtmlInline html) {
    outsideCode.append(html.getLiteral());
  }

  @Override
  public void visit(HtmlBlock html) {
    outsideCode.append(html.getLiteral()).append('\n');
  }
}
