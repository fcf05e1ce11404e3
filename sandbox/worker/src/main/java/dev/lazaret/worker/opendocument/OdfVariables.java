package dev.lazaret.worker.opendocument;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.xml.Xml;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The state that runs through a text document: its variables, and the tracked deletions that are
 * open.
 */
public final class OdfVariables {
  private static final String OPERAND = "(\"[^\"]*\"|[\\w.]+)";
  private static final Pattern CONDITION =
      Pattern.compile(
          "(?i)(?:\\w+:)?\\s*(!|not )?\\s*"
              + OPERAND
              + "(?:\\s*(==|!=|eq |neq )\\s*"
              + OPERAND
              + ")?\\s*");

  private final ReadingBuilder out;
  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> userTexts = new HashMap<>();
  private final Set<String> deletions = new HashSet<>();
  private final Set<String> openDeletions = new HashSet<>();

  public OdfVariables(Xml body, ReadingBuilder out) {
    this.out = out;
    body.child("text:user-field-decls").children().forEach(this::declare);
    for (Xml region : body.child("text:tracked-changes").children()) {
      if (region.child("text:deletion").exists()) {
        deletions.add(region.has("text:id") ? region.get("text:id") : region.get("xml:id"));
      }
    }
  }

  void declare(Xml element) {
    if (element.is("text:user-field-decl") || element.is("text:variable-set")) {
      boolean text = element.get("office:value-type").equals("string");
      String value =
          !text
              ? element.get("office:value")
              : element.has("office:string-value")
                  ? element.get("office:string-value")
                  : element.text();
      values.put(element.get("text:name"), value);
      if (text && element.is("text:user-field-decl")) {
        userTexts.put(element.get("text:name"), value);
      }
    }
  }

  /** Returns the text that a user field shows, or null for any other element. */
  @Nullable String textOf(Xml field) {
    return field.is("text:user-field-get") ? userTexts.get(field.get("text:name")) : null;
  }

  /**
   * Returns whether the element's condition holds. One that we cannot evaluate is taken to hold,
   * and makes visibility partial.
   */
  boolean holds(Xml element) {
    if (element.flag("text:is-hidden", false)) {
      return true;
    }
    Matcher condition = CONDITION.matcher(element.get("text:condition"));
    if (condition.matches()) {
      String left = operand(condition.group(2));
      String right = condition.group(4) == null ? "0" : operand(condition.group(4));
      if (left != null && right != null) {
        boolean equal =
            left.equals(right)
                || Units.number(left.isEmpty() ? "0" : left, Double.NaN)
                    == Units.number(right, Double.NaN);
        boolean wantsEqual = condition.group(3) != null && condition.group(3).matches("(?i)==|eq ");
        return (equal == wantsEqual) == (condition.group(1) == null);
      }
    }
    if (!element.has("text:condition")) {
      return false;
    }
    out.markVisibilityPartial();
    return !element.is("text:conditional-text") || element.flag("text:current-value", false);
  }

  private @Nullable String operand(String token) {
    if (token.startsWith("\"")) {
      return token.substring(1, token.length() - 1);
    }
    if (token.matches("(?i)true|false")) {
      return Boolean.parseBoolean(token) ? "1" : "0";
    }
    return Character.isDigit(token.charAt(0)) ? token : values.get(token);
  }

  /** Follows a {@code text:change-start} or {@code text:change-end}. */
  void track(Xml mark) {
    String id = mark.get("text:change-id");
    if (mark.is("text:change-end")) {
      openDeletions.remove(id);
    } else if (deletions.contains(id)) {
      openDeletions.add(id);
    }
  }

  @Nullable HiddenReason deletion() {
    return HiddenReason.when(
        !openDeletions.isEmpty(), RemovalRule.TRACKED_DELETION, "text:deletion");
  }
}
