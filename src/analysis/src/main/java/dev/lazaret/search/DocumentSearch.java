package dev.lazaret.search;

import dev.lazaret.document.Document;
import dev.lazaret.document.Fence;
import dev.lazaret.document.Link;
import dev.lazaret.document.MarkdownText;
import dev.lazaret.document.PageMarker;
import dev.lazaret.document.TextPage;
import dev.lazaret.error.UsageException;
import dev.lazaret.search.PassageSplitter.Chunk;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Ranks the passages of a document and its attachments by BM25. It reads only the delivered text
 * and keeps no index, so it cannot find or confirm anything that was removed or withheld.
 */
public final class DocumentSearch {
  public static final int DEFAULT_LIMIT = 5;

  private static final int MAX_LIMIT = 20;
  private static final int MAX_QUERY = 500;

  /** BM25's usual saturation. Passages are of similar length, so that counts for little. */
  private static final double K1 = 1.2;

  private static final double B = 0.3;

  /** A word in the heading or table header above a passage counts as this much of one in it. */
  private static final double CONTEXT_WEIGHT = 0.5;

  /** Passages that score less than this share of the best are not worth their tokens. */
  private static final double WEAKEST_SHARE = 0.25;

  /** A passage with at least one term. Its text is not kept, since every passage may match. */
  private record Match(
      Document document, int start, int end, String tableHeader, float[] frequencies) {}

  private final List<SearchTerm> terms;
  private final int[] passagesWith;
  private final List<Match> matches = new ArrayList<>();
  private int passages;
  private long totalLength;

  private DocumentSearch(List<SearchTerm> terms) {
    this.terms = terms;
    passagesWith = new int[terms.size()];
  }

  /**
   * Throws {@link UsageException} for a query without words, or a document read for fields only.
   */
  public static SearchResult search(Document document, String query, int limit) {
    List<SearchTerm> terms = query.length() > MAX_QUERY ? List.of() : SearchTerm.of(query);
    if (terms.isEmpty()) {
      throw new UsageException(
          "The query must hold a word or a number, and at most " + MAX_QUERY + " characters.");
    }
    if (document.text() == null && document.reason() == null) {
      throw new UsageException(
          "This document was read for its fields only, so it has no text. Read its source again without that option.");
    }
    var search = new DocumentSearch(terms);
    tree(document).forEach(each -> PassageSplitter.split(each, chunk -> search.count(each, chunk)));
    return result(document, search.best(Math.min(limit, MAX_LIMIT)));
  }

  private static Stream<Document> tree(Document document) {
    return Stream.concat(
        Stream.of(document), document.attachments().stream().flatMap(DocumentSearch::tree));
  }

  private void count(Document document, Chunk chunk) {
    String text = SearchText.of(chunk.text());
    String context = SearchText.of(chunk.heading() + " " + chunk.tableHeader());
    float[] frequencies = new float[terms.size()];
    boolean found = false;
    for (int i = 0; i < frequencies.length; i++) {
      double own = terms.get(i).frequency(text);
      frequencies[i] = (float) (own + CONTEXT_WEIGHT * terms.get(i).frequency(context));
      passagesWith[i] += frequencies[i] > 0 ? 1 : 0;
      found |= own > 0;
    }
    passages++;
    totalLength += chunk.end() - chunk.start();
    if (found) {
      matches.add(
          new Match(document, chunk.start(), chunk.end(), chunk.tableHeader(), frequencies));
    }
  }

  private List<Match> best(int limit) {
    record Scored(Match match, double score) {}
    List<Scored> ranked =
        matches.stream()
            .map(match -> new Scored(match, score(match)))
            .sorted(Comparator.comparingDouble(Scored::score).reversed())
            .limit(limit)
            .toList();
    return ranked.stream()
        .filter(one -> one.score() >= WEAKEST_SHARE * ranked.get(0).score())
        .map(Scored::match)
        .toList();
  }

  private double score(Match match) {
    double relativeLength = (double) (match.end() - match.start()) * passages / totalLength;
    double score = 0;
    for (int i = 0; i < terms.size(); i++) {
      double frequency = match.frequencies()[i];
      double rarity = Math.log(1 + (passages - passagesWith[i] + 0.5) / (passagesWith[i] + 0.5));
      double saturated = frequency * (K1 + 1) / (frequency + K1 * (1 - B + B * relativeLength));
      score += terms.get(i).weight() * rarity * saturated;
    }
    return score;
  }

  /** Each document's passages stand in its own fence, which gives its verdict and its links. */
  private static SearchResult result(Document root, List<Match> best) {
    Map<Document, Outline> outlines = new IdentityHashMap<>();
    Map<Document, List<String>> written = new IdentityHashMap<>();
    Map<Document, Set<Link>> links = new IdentityHashMap<>();
    List<SearchResult.Hit> hits = new ArrayList<>();
    for (Match match : best) {
      Document document = match.document();
      Outline outline = outlines.computeIfAbsent(document, Outline::new);
      Optional<PageMarker> page = outline.pageAt(match.start());
      TextPage part = TextPage.of(document, match.start(), match.end() - match.start());
      Document inert = part.inert(document);
      String text = Objects.requireNonNull(inert.text());
      hits.add(
          new SearchResult.Hit(
              document.id(),
              page.map(PageMarker::number).orElse(null),
              part.start(),
              part.length(),
              text));
      String label =
          "[passage %s, %soffset %s]"
                  .formatted(
                      hits.size(), page.map(one -> one.label() + ", ").orElse(""), part.start())
              + outline
                  .sectionAt(match.start())
                  .filter(section -> section.offset() < match.start())
                  .map(section -> " under " + Outline.shortTitle(section))
                  .orElse("");
      written
          .computeIfAbsent(document, same -> new ArrayList<>())
          .add(label + "\n\n" + markdown(match, text));
      links.computeIfAbsent(document, same -> new LinkedHashSet<>()).addAll(inert.links());
    }
    var content = new StringBuilder();
    tree(root)
        .filter(each -> each.id().equals(root.id()) || written.containsKey(each))
        .map(
            each ->
                each.withOnly(
                    String.join("\n\n", written.getOrDefault(each, List.of())),
                    List.copyOf(links.getOrDefault(each, Set.of()))))
        .forEach(each -> content.append(Fence.alone(each)));
    content.append(hint(root, hits));
    return new SearchResult(
        root.origin(), root.id(), root.verdict(), root.reason(), content.toString(), hits);
  }

  /** Rows mean little without the names of their columns. */
  private static String markdown(Match match, String text) {
    if (match.document().textFormat() != TextFormat.MARKDOWN) {
      return MarkdownText.fenced(text, "text");
    }
    return match.tableHeader().length() > 1 ? match.tableHeader() + "\n" + text : text;
  }

  private static String hint(Document root, List<SearchResult.Hit> hits) {
    if (root.reason() != null) {
      return "";
    }
    long withheld = tree(root).filter(each -> each.reason() != null).count();
    return (withheld == 0
            ? ""
            : "Withheld attachments, which were not searched: " + withheld + ".\n")
        + (hits.isEmpty()
            ? "No passage matches. The search compares words, so try others, in the document's language.\n"
            : "");
  }
}
