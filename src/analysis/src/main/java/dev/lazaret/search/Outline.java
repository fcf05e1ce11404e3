package dev.lazaret.search;

import dev.lazaret.document.Document;
import dev.lazaret.document.PageMarker;
import dev.lazaret.document.TextPage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A document's pages and headings. Offsets count code points. */
public final class Outline {
  /** About 250 tokens, so that the outline costs a fraction of the page that it comes with. */
  private static final int MAX_CHARACTERS = 900;

  /** What a listed heading costs beside its title. */
  private static final int LINE_OVERHEAD = 12;

  private static final int MAX_TITLE = 60;

  /** An outline with fewer headings says too little, so it is filled up from the next level. */
  private static final int FEWEST_LISTED = 6;

  private static final Pattern LINK_SYNTAX =
      Pattern.compile("(?<!\\\\)(?:]\\[\\d+]|\\[(?!removed|masked))");

  /** A heading, whose title is Markdown from outside. */
  public record Section(int level, String title, @Nullable Integer page, int offset) {}

  /** The text from one offset up to another. */
  public record Extent(int start, int end) {}

  private record PageStart(PageMarker marker, int offset) {}

  private final List<Section> sections = new ArrayList<>();
  private final List<PageStart> pages = new ArrayList<>();
  private final int length;

  public Outline(Document document) {
    String text = Objects.requireNonNullElse(document.text(), "");
    length = text.codePointCount(0, text.length());
    DeliveredLines.read(document, this::add);
  }

  private void add(DeliveredLines.Line line) {
    if (line.kind() == DeliveredLines.Kind.PAGE_MARKER) {
      pages.add(new PageStart(PageMarker.parse(line.text()).orElseThrow(), line.offset()));
    } else if (line.kind() == DeliveredLines.Kind.HEADING) {
      int level = line.text().indexOf(' ');
      Integer page = pages.isEmpty() ? null : pages.get(pages.size() - 1).marker().number();
      sections.add(new Section(level, line.text().substring(level + 1), page, line.offset()));
    }
  }

  /** The number of the last page or slide with text, if the text has markers. */
  public @Nullable Integer pages() {
    return pages.stream().map(page -> page.marker().number()).max(Integer::compare).orElse(null);
  }

  /** "page" or "slide". */
  public String unit() {
    return pages.isEmpty() ? "page" : pages.get(0).marker().unit();
  }

  public Optional<PageMarker> pageAt(int offset) {
    return pages.stream()
        .takeWhile(page -> page.offset() <= offset)
        .map(PageStart::marker)
        .reduce((earlier, later) -> later);
  }

  Optional<Section> sectionAt(int offset) {
    return sections.stream()
        .takeWhile(section -> section.offset() <= offset)
        .reduce((earlier, later) -> later);
  }

  /** A page or a slide. A text without markers is page 1. */
  public Optional<Extent> page(int number) {
    if (pages.isEmpty()) {
      return number == 1 ? Optional.of(new Extent(0, length)) : Optional.empty();
    }
    return IntStream.range(0, pages.size())
        .filter(i -> pages.get(i).marker().number() == number)
        .mapToObj(
            i ->
                new Extent(
                    pages.get(i).offset(),
                    i + 1 < pages.size() ? pages.get(i + 1).offset() : length))
        .findFirst();
  }

  /**
   * The first section with this title that ends after the offset, with its subsections. If no title
   * is equal, one that starts with these words will do, and then one that holds them.
   */
  public Optional<Extent> section(String title, int offset) {
    String wanted = SearchText.of(title);
    if (wanted.isBlank()) {
      return Optional.empty();
    }
    List<String> titles = sections.stream().map(one -> SearchText.of(unlinked(one))).toList();
    return Stream.<Predicate<String>>of(
            wanted::equals, one -> one.startsWith(wanted), one -> one.contains(wanted.strip()))
        .flatMap(
            fits -> IntStream.range(0, titles.size()).filter(i -> fits.test(titles.get(i))).boxed())
        .map(this::extent)
        .filter(extent -> extent.end() > offset)
        .findFirst();
  }

  private Extent extent(int index) {
    Section section = sections.get(index);
    return new Extent(
        section.offset(),
        sections.subList(index + 1, sections.size()).stream()
            .filter(next -> next.level() <= section.level())
            .map(Section::offset)
            .findFirst()
            .orElse(length));
  }

  /** The headings of as many levels as fit in a short list, with shortened titles. */
  public List<Section> listed() {
    List<Section> listed = List.of();
    for (int level = 1; listed.size() < sections.size(); level++) {
      int deepest = level;
      List<Section> more = sections.stream().filter(one -> one.level() <= deepest).toList();
      long size =
          more.stream()
              .mapToLong(one -> Math.min(one.title().length(), MAX_TITLE) + LINE_OVERHEAD)
              .sum();
      if (size > MAX_CHARACTERS) {
        int count = (int) (more.size() * (long) MAX_CHARACTERS / size);
        if (listed.size() < FEWEST_LISTED) {
          listed =
              IntStream.range(0, count)
                  .mapToObj(i -> more.get((int) ((long) i * more.size() / count)))
                  .toList();
        }
        break;
      }
      listed = more;
    }
    return listed.stream()
        .map(one -> new Section(one.level(), shortTitle(one), one.page(), one.offset()))
        .toList();
  }

  /** The listed headings as Markdown for a fence, or nothing if there are none. */
  String markdown() {
    List<Section> listed = listed();
    if (listed.isEmpty()) {
      return "";
    }
    int top = listed.stream().mapToInt(Section::level).min().orElseThrow();
    return listed.stream()
        .map(
            one ->
                (one.level() > top ? "  - [" : "- [")
                    + (one.page() == null ? "offset " + one.offset() : unit() + " " + one.page())
                    + "] "
                    + one.title())
        .collect(
            Collectors.joining(
                "\n",
                "[outline: " + listed.size() + " of " + sections.size() + " headings]\n\n",
                "\n\n[text]\n\n"));
  }

  private static String unlinked(Section section) {
    return LINK_SYNTAX.matcher(section.title()).replaceAll("");
  }

  static String shortTitle(Section section) {
    String title = unlinked(section);
    if (title.codePointCount(0, title.length()) <= MAX_TITLE) {
      return title;
    }
    int limit = title.offsetByCodePoints(0, MAX_TITLE);
    int space = title.lastIndexOf(' ', limit);
    int end = space > limit / 2 ? space : limit;
    return title.substring(0, end) + (TextPage.struckAt(title, 0, end) ? "~~…" : "…");
  }
}
