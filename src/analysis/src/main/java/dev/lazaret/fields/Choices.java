package dev.lazaret.fields;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.text.Folding;
import java.util.List;
import java.util.regex.Pattern;

/** Finds an enum's values in a text, where full_time and FullTime both stand for "full-time". */
final class Choices {
  private static final String NEGATION =
      " (?:not|no|non|never|nicht|keine?|pas|niet|geen)(?: (?:yet|been|be|mehr|encore))*";

  private Choices() {}

  static List<String> namedIn(FieldSpec field, String folded) {
    String text = words(folded);
    List<String> named =
        field
            .choices()
            .valueStream()
            .map(JsonNode::asText)
            .filter(choice -> text.contains(spelled(choice)) || text.contains(words(choice)))
            .filter(choice -> !isDenied(choice, folded))
            .toList();
    // "partly paid" also holds "paid".
    return named.stream()
        .filter(
            one ->
                named.stream()
                    .noneMatch(
                        other -> !other.equals(one) && spelled(other).contains(spelled(one))))
        .toList();
  }

  /** Whether the text says "not approved", of the choice "approved". */
  static boolean isDenied(String choice, String folded) {
    return Pattern.compile(NEGATION + Pattern.quote(spelled(choice))).matcher(words(folded)).find()
        && !choice.matches("[0-9]+");
  }

  private static String spelled(String choice) {
    return words(choice.replaceAll("(?<=[a-z])(?=[A-Z])", " "));
  }

  private static String words(String text) {
    return " " + Folding.fold(text).replaceAll("[^\\p{L}0-9]+", " ").strip() + " ";
  }
}
