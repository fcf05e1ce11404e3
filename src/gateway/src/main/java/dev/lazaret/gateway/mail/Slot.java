package dev.lazaret.gateway.mail;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.values.FoundValue;
import dev.lazaret.values.ValueFinder;
import dev.lazaret.values.ValueKind;
import dev.lazaret.wire.Coded;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What a template's slot takes: a value of a type, or one of the operator's own phrases. */
public record Slot(Type type, List<String> choices) {
  /**
   * A short prefix may stand apart, as in "PO 4711". A dot before letters would make a host name.
   */
  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "(?!.*\\.\\p{L}{2})(?:\\p{Lu}{1,4} (?=\\d))?#?[\\p{L}\\d][\\p{L}\\d._/-]{0,39}");

  private static final Pattern DECIMAL = Pattern.compile("\\d+\\.\\d\\d?");

  /** More letters than this can spell a sentence. */
  private static final int MOST_LETTERS = 12;

  private static final int LONGEST_VALUE = 200;

  /** The types of the settings, and {@code CHOICE} for a list. */
  public enum Type implements Coded {
    IDENTIFIER,
    DATE,
    RECORD,
    AMOUNT,
    TEXT,
    CHOICE
  }

  /** How much a mail's values can say, from least to most. */
  enum Freedom {
    /** Identifiers, dates and what the operator wrote. */
    ROUTINE,
    /** Figures, which can be confidential. */
    FIGURES,
    FREE_TEXT
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Slot of(JsonNode setting) {
    return setting.isArray()
        ? new Slot(Type.CHOICE, setting.valueStream().map(JsonNode::asText).toList())
        : new Slot(Type.valueOf(setting.asText().toUpperCase(Locale.ROOT)), List.of());
  }

  boolean takes(String value, Predicate<String> onRecord) {
    return value.length() <= LONGEST_VALUE
        && switch (type) {
          case IDENTIFIER -> IDENTIFIER.matcher(value).matches();
          case DATE -> isOne(ValueKind.DATE, value);
          case AMOUNT -> isOne(ValueKind.AMOUNT, value);
          case RECORD -> onRecord.test(value);
          case CHOICE -> choices.contains(value);
          case TEXT -> !value.isEmpty();
        };
  }

  Freedom freedom(String value) {
    return switch (type) {
      case TEXT -> Freedom.FREE_TEXT;
      case AMOUNT -> Freedom.FIGURES;
      case DATE, RECORD, CHOICE -> Freedom.ROUTINE;
      case IDENTIFIER -> {
        if (value.codePoints().filter(Character::isLetter).count() > MOST_LETTERS
            || MailWording.commits(value)) {
          yield Freedom.FREE_TEXT;
        }
        yield DECIMAL.matcher(value).matches() ? Freedom.FIGURES : Freedom.ROUTINE;
      }
    };
  }

  /** What the slot takes, in words for an agent. */
  String wanted() {
    return switch (type) {
      case IDENTIFIER -> "an identifier such as RFQ-2291";
      case DATE -> "a date such as 2030-01-31";
      case AMOUNT -> "an amount such as EUR 12.50";
      case RECORD -> "a supplier's name or id, a recipient or a bound value of this task";
      case TEXT -> "one line of text, which a person must approve";
      case CHOICE -> "one of: " + String.join(", ", choices);
    };
  }

  private static boolean isOne(ValueKind kind, String value) {
    List<FoundValue> found = ValueFinder.find(value);
    return found.size() == 1 && found.get(0).kind() == kind && found.get(0).text().equals(value);
  }
}
