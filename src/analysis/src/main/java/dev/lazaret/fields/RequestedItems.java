package dev.lazaret.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.document.Document;
import dev.lazaret.document.Field;
import dev.lazaret.error.StepDeadline;
import dev.lazaret.json.Json;
import dev.lazaret.text.Folding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells which of the caller's own items each line offers. Only the item's number leaves, so an
 * agent can compare quotations without reading a word of them.
 */
public final class RequestedItems {
  private static final String COLUMN = "requested_item";

  private static final Pattern TIMES = Pattern.compile("(?<=[0-9])(?: ?mm)? ?[x×*] ?(?=[0-9])");
  private static final Pattern TERM =
      Pattern.compile("(?<!\\p{L})(?!en|no|nr)\\p{L}{1,2}[0-9]+|[0-9]+(?:[./][0-9]+)?|\\p{L}+");
  private static final Set<String> STANDARDS = Set.of("din", "iso", "en", "uni", "ansi", "astm");
  private static final Set<String> FILLERS = Set.of("mm", "the", "of", "and", "de", "di", "und");

  /** What follows says what an accessory fits, as in "Cover for office chair". */
  private static final Pattern FOR = Pattern.compile(" (?:for|fur|pour|para|voor) ");

  /** A standard says what the part is, in place of a name of this many words. */
  private static final int LONGEST_NAME = 2;

  /** Each item's spellings, each as its terms. */
  private final List<List<List<String>>> items;

  private RequestedItems(List<String> written) {
    items =
        written.stream()
            .map(
                item ->
                    Stream.of(item.split("\\|"))
                        .map(RequestedItems::terms)
                        .filter(terms -> !terms.isEmpty())
                        .toList())
            .toList();
  }

  /** The fields, with an item's number from 1 in each row that clearly offers it. */
  public static Extraction match(List<String> items, Profile profile, Extraction extraction) {
    var requested = new RequestedItems(items);
    Map<String, Field> fields = new LinkedHashMap<>(extraction.fields());
    for (FieldSpec list : profile.fields()) {
      if (!items.isEmpty() && !list.columns().isEmpty() && fields.containsKey(list.name())) {
        JsonNode copy = Json.MAPPER.<JsonNode>valueToTree(fields.get(list.name())).deepCopy();
        requested.number(copy.path("value"), list, extraction.handles());
        fields.put(list.name(), Json.MAPPER.convertValue(copy, Field.class));
      }
    }
    return new Extraction(fields, extraction.findings(), extraction.handles());
  }

  private void number(JsonNode rows, FieldSpec list, Map<String, String> handles) {
    for (JsonNode row : rows) {
      StepDeadline.check();
      String description =
          text(row, list, column -> column.role() == FieldRole.DESCRIPTION, handles);
      String code = text(row, list, column -> column.type() == FieldType.IDENTIFIER, handles);
      List<Integer> best = best(description, terms(code));
      if (best.size() == 1) {
        ((ObjectNode) row)
            .putObject(COLUMN)
            .put("value", best.get(0) + 1)
            .put("origin", Document.EXTERNAL)
            .put("derived", true);
      }
    }
  }

  private static String text(
      JsonNode row, FieldSpec list, Predicate<FieldSpec> wanted, Map<String, String> handles) {
    return list.columns().stream()
        .filter(wanted)
        .map(column -> row.path(column.name()).path("value").asText())
        .map(value -> handles.getOrDefault(value, value))
        .findFirst()
        .orElse("");
  }

  /** The indexes of the items that fit in the most terms. */
  private List<Integer> best(String description, List<String> code) {
    List<String> whole = terms(description);
    int end = FOR.split(Folding.fold(description), 2)[0].length();
    List<String> head = terms(description.substring(0, end));
    Map<Integer, Integer> fits = new HashMap<>();
    for (int i = 0; i < items.size(); i++) {
      for (List<String> item : items.get(i)) {
        if (String.join("", item).equals(String.join("", code))) {
          fits.put(i, Integer.MAX_VALUE);
        } else if (fits(item, whole, head)) {
          fits.merge(i, item.size(), Math::max);
        }
      }
    }
    int most = fits.values().stream().max(Integer::compare).orElse(0);
    return fits.keySet().stream().filter(item -> fits.getOrDefault(item, 0) == most).toList();
  }

  /** The line must have every size and grade, and every word that no standard stands in for. */
  private static boolean fits(List<String> item, List<String> line, List<String> head) {
    int name =
        (int) item.stream().takeWhile(term -> !isFigure(term) && !STANDARDS.contains(term)).count();
    boolean standard =
        name <= LONGEST_NAME
            && IntStream.range(1, item.size())
                .anyMatch(i -> STANDARDS.contains(item.get(i - 1)) && isFigure(item.get(i)));
    List<String> needed = standard ? item.subList(name, item.size()) : item;
    var unused = new ArrayList<>(line);
    return head.stream().anyMatch(term -> isSame(needed.get(0), term))
        && needed.stream()
            .allMatch(
                term ->
                    isFigure(term)
                        ? unused.remove(term)
                        : line.stream().anyMatch(other -> isSame(term, other)));
  }

  /** A word may differ by its ending, or end a compound, as in "Sechskantschraube". */
  private static boolean isSame(String wanted, String offered) {
    if (isFigure(wanted) || Math.min(wanted.length(), offered.length()) < 3) {
      return wanted.equals(offered);
    }
    return singular(wanted).equals(singular(offered))
        || (wanted.length() > 5 && singular(offered).endsWith(singular(wanted)));
  }

  private static String singular(String word) {
    return word.replaceFirst("(?<=...)(?:e[ns]?|s|(?<=er)n)$", "");
  }

  private static boolean isFigure(String term) {
    return Character.isDigit(term.charAt(term.length() - 1));
  }

  /** Words, and figures such as M10, 40 and A2. */
  private static List<String> terms(String text) {
    String folded = Folding.fold(text.replaceAll("\\bM (?=[0-9])", "M"));
    String plain = TIMES.matcher(folded).replaceAll(" ").replaceAll("(?<=[0-9]),(?=[0-9])", ".");
    return TERM.matcher(plain)
        .results()
        .map(MatchResult::group)
        .filter(term -> !FILLERS.contains(term))
        .toList();
  }
}
