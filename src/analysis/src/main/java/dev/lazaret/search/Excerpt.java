package dev.lazaret.search;

import dev.lazaret.document.Document;
import dev.lazaret.document.TextPage;
import dev.lazaret.error.UsageException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a document that a reader asked for, with what helps to find the rest. */
public final class Excerpt {
  /** Where to read. With a page or a section, the part stays inside that. */
  public record Selection(
      int start, int maxLength, @Nullable Integer page, @Nullable String section) {}

  private final Document document;
  private final Outline outline;
  private final TextPage part;
  private final boolean opensLongText;

  /** Throws {@link UsageException} if a delivered text has no such page or section. */
  public Excerpt(Document document, Selection asked) {
    this.document = document;
    outline = new Outline(document);
    boolean whole = document.text() == null || (asked.page() == null && asked.section() == null);
    if (whole) {
      part = TextPage.of(document, asked.start(), asked.maxLength());
    } else {
      Outline.Extent extent = extent(asked, outline);
      int start = Math.min(Math.max(asked.start(), extent.start()), extent.end());
      part = TextPage.of(document, start, asked.maxLength()).endingAt(extent.end());
    }
    opensLongText = whole && part.start() == 0 && part.next() != null;
  }

  private static Outline.Extent extent(Selection asked, Outline outline) {
    Integer page = asked.page();
    String section = asked.section();
    if (section != null && page == null) {
      return outline
          .section(section, asked.start())
          .orElseThrow(
              () ->
                  new UsageException(
                      "No heading has these words. Take one from the outline, or search the document."));
    }
    if (section != null || page == null) {
      throw new UsageException("Give a page or a section, not both.");
    }
    return outline
        .page(page)
        .orElseThrow(
            () ->
                new UsageException(
                    outline.pages() == null
                        ? "This document has no page numbers. Read it by section or from an offset."
                        : "That page has no text. The last with text is " + outline.pages() + "."));
  }

  public TextPage part() {
    return part;
  }

  /** The number of the last page or slide with text, if the text has markers. */
  public @Nullable Integer pages() {
    return outline.pages();
  }

  /** The outline, which only the first part of a long text has. */
  public @Nullable List<Outline.Section> sections() {
    return opensLongText ? outline.listed() : null;
  }

  public boolean opensLongText() {
    return opensLongText;
  }

  /** The document for a fence. The outline stands inside it, since headings are outside text. */
  public Document inert() {
    Document shown = part.inert(document);
    return opensLongText ? shown.withText(outline.markdown() + shown.text(), shown.links()) : shown;
  }

  /** A line in our own words with the text's length, or with the page on which this part starts. */
  public String position() {
    if (opensLongText) {
      return "The text has "
          + part.total()
          + " characters"
          + (pages() == null ? "" : " on " + pages() + " " + outline.unit() + "s")
          + ".\n";
    }
    return outline
        .pageAt(part.start())
        .filter(page -> part.start() > 0 && part.length() > 0)
        .map(page -> "This part starts on " + page.label() + ".\n")
        .orElse("");
  }
}
