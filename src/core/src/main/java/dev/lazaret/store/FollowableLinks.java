package dev.lazaret.store;

import dev.lazaret.access.CanonicalUrls;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Document;
import dev.lazaret.document.Link;
import dev.lazaret.values.Mentions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The links that a task may follow unchecked, because somebody else wrote them: those delivered in
 * a fetched page or a mailbox's mail. A URL that the agent could have shaped is never among them.
 */
final class FollowableLinks {
  private static final Pattern URL_IN_TEXT = Pattern.compile("https?://[^\\s<>\"`|\\]]++");

  /** Shorter values, such as a page number or a language, turn up in links by chance. */
  private static final int MIN_ECHO = 4;

  /** Sites share short path segments, such as "docs", by chance. */
  private static final int MIN_PATH_ECHO = 8;

  private FollowableLinks() {}

  static Stream<String> of(RecordedFile part) {
    Arrival arrival = part.arrival();
    boolean fetched = arrival.channel() == Channel.WEB;
    if (!fetched && arrival.mailed() == null) {
      return Stream.empty();
    }
    Document document = part.document();
    Stream<String> written =
        document.text() == null
            ? Stream.empty()
            : URL_IN_TEXT
                .matcher(document.text())
                .results()
                .map(match -> match.group().replace("\\", ""))
                .flatMap(url -> Stream.of(url, Mentions.trimmed(url)));
    Stream<String> links =
        Stream.concat(document.links().stream().map(Link::url), written)
            .flatMap(CanonicalUrls::covered);
    return fetched ? withoutEchoes(links, CanonicalUrls.asSent(arrival.name())) : links;
  }

  /**
   * Leaves out links that repeat the request's query, or take its path to another site. Every
   * relative link repeats the path on the same site, which has seen it already.
   */
  private static Stream<String> withoutEchoes(Stream<String> links, String request) {
    int pathStart = Math.max(0, request.indexOf('/', request.indexOf("//") + 2));
    String site = request.substring(0, pathStart) + "/";
    String[] target = request.substring(pathStart).split("\\?", 2);
    List<String> path = pieces(target[0], "[/;]", MIN_PATH_ECHO);
    List<String> query = pieces(target.length > 1 ? target[1] : "", "(^|&)([^&=]*=)?", MIN_ECHO);
    return links.filter(
        link -> {
          String letters = letters(link);
          return query.stream().noneMatch(letters::contains)
              && (link.startsWith(site) || path.stream().noneMatch(letters::contains));
        });
  }

  private static List<String> pieces(String text, String separator, int shortest) {
    return Arrays.stream(text.split(separator))
        .map(FollowableLinks::letters)
        .filter(piece -> piece.length() >= shortest)
        .toList();
  }

  /** A site may echo a value in another case, encoded twice, or with other separators. */
  private static String letters(String text) {
    var letters = new StringBuilder();
    Mentions.decoded(Mentions.decoded(text))
        .toLowerCase(Locale.ROOT)
        .codePoints()
        .filter(Character::isLetterOrDigit)
        .forEach(letters::appendCodePoint);
    return letters.toString();
  }
}
