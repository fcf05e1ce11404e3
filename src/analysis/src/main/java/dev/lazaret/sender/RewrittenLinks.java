package dev.lazaret.sender;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds where a link leads after a mail filter has rewritten it. Only the filters' own hosts count,
 * since any other site could name one target in its query and lead to another.
 */
final class RewrittenLinks {
  /** A mail that is forwarded between companies is rewritten by each of them. */
  private static final int MAX_LAYERS = 8;

  /** The pattern's group is the part of a link from which {@code target} recovers the original. */
  private record Filter(Pattern link, UnaryOperator<String> target) {
    Filter(String host, String rest, UnaryOperator<String> target) {
      this(Pattern.compile("(?i)https://" + host.replace(".", "\\.") + rest), target);
    }
  }

  private static final String ANY = "(?:[a-z0-9-]+.){1,3}";
  private static final String QUERY = "\\?([^#]*)";

  private static final List<Filter> FILTERS =
      List.of(
          new Filter(
              ANY + "safelinks.protection.(?:outlook.com|office365.us)",
              "(?:/[\\w/-]*)?" + QUERY,
              query -> parameter(query, "url")),
          new Filter(
              "urldefense(?:.proofpoint)?.(?:com|us)",
              "/v3/__(.+?)__;",
              link -> link.replaceFirst("^(https?:/)(?!/)", "$1/")),
          new Filter(
              "urldefense(?:.proofpoint)?.(?:com|us)",
              "/v2/url" + QUERY,
              query -> decoded(parameter(query, "u").replace('-', '%').replace('_', '/'))),
          new Filter("linkprotect.cudasvc.com", "/url" + QUERY, query -> parameter(query, "a")),
          new Filter("secure-web.cisco.com", "/[\\w-]+/([^/?#]+)$", RewrittenLinks::decoded),
          new Filter(
              ANY + "trendmicro.com(?::443)?",
              "/wis/clicktime/v1/query" + QUERY,
              query -> parameter(query, "url")),
          new Filter(
              ANY + "protection.sophos.com",
              "/?" + QUERY,
              query ->
                  new String(
                      Base64.getDecoder().decode(parameter(query, "u").replace(' ', '+')), UTF_8)),
          new Filter("www.google.com", "/url" + QUERY, query -> parameter(query, "q|url")));

  private RewrittenLinks() {}

  /** The link as its author wrote it, or as it is where that cannot be told. */
  static String original(String link) {
    String current = link;
    for (int layer = 0; layer < MAX_LAYERS; layer++) {
      String inner = unwrapped(current);
      if (!inner.matches("(?is)https?://.+")) {
        break;
      }
      current = inner;
    }
    return current;
  }

  private static String unwrapped(String link) {
    for (Filter filter : FILTERS) {
      Matcher parts = filter.link().matcher(link);
      if (parts.lookingAt()) {
        try {
          return filter.target().apply(parts.group(1));
        } catch (IllegalArgumentException badlyEncoded) {
          return "";
        }
      }
    }
    return "";
  }

  /**
   * The parameter's value. It is empty if there are two, as we cannot know which the filter takes.
   */
  private static String parameter(String query, String name) {
    List<String[]> given =
        Stream.of(query.split("&"))
            .map(pair -> pair.split("=", 2))
            .filter(pair -> pair.length == 2 && decoded(pair[0]).matches("(?i)" + name))
            .toList();
    return given.size() == 1 ? decoded(given.get(0)[1]) : "";
  }

  private static String decoded(String text) {
    return URLDecoder.decode(text, UTF_8);
  }
}
