package dev.lazaret.console;

import dev.lazaret.console.ui.EscapedText;
import dev.lazaret.error.UsageException;
import dev.lazaret.injection.InjectionRule;
import dev.lazaret.injection.Pack;
import dev.lazaret.injection.PassageDigests;
import dev.lazaret.json.Json;
import dev.lazaret.store.Examples;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Edits a pack as text, so that the operator's comments and layout survive. */
final class PackText {
  /** A suggested exception expires after this many days, so that someone reviews it. */
  private static final int EXCEPTION_DAYS = 90;

  private PackText() {}

  /** A rule as its pack states it, as a list item without indentation. */
  static String sourceOf(InjectionRule rule, List<Pack> packs) {
    List<String> lines =
        packs.stream()
            .filter(pack -> pack.name().equals(rule.file()))
            .flatMap(pack -> pack.text().lines())
            .skip(rule.line() - 1L)
            .toList();
    if (lines.isEmpty() || !lines.get(0).stripLeading().startsWith("- ")) {
      throw new UsageException(
          "The rule "
              + rule.id()
              + " is not written as a plain list item, so it cannot be copied. Change it in "
              + rule.file()
              + ".");
    }
    int indent = indentOf(lines.get(0));
    return Stream.concat(
            Stream.of(lines.get(0)),
            lines.stream().skip(1).takeWhile(line -> line.isBlank() || indentOf(line) > indent))
        .map(line -> line.isBlank() ? "" : line.substring(indent))
        .collect(Collectors.joining("\n"))
        .stripTrailing();
  }

  /**
   * An exception for one rule, where {@code key} is "text", "host" or "sender". A text is named by
   * its digest.
   */
  static String exception(Examples.Example example, String key, String value, LocalDate today) {
    return "- rule: "
        + example.rule()
        + "\n  "
        + (key.equals("text")
            ? "text_sha256: " + quoted(PassageDigests.of(value))
            : key + ": " + quoted(value))
        + "\n  reason: "
        + quoted("False alarm " + example.id() + ", marked by " + example.author())
        + "\n  expires: "
        + quoted(today.plusDays(EXCEPTION_DAYS).toString());
  }

  /** Puts an item first in a top-level list, which is added where the pack lacks it. */
  static String withItem(String yaml, String list, String item) {
    Matcher key =
        Pattern.compile("(?m)^" + list + ":(?:[ \\t]*\\[ *\\])?([ \\t]+#.*)?[ \\t]*$")
            .matcher(yaml);
    if (!key.find()) {
      return (yaml.isBlank() ? "" : yaml.stripTrailing() + "\n\n")
          + list
          + ":\n"
          + indented(item, 2)
          + "\n";
    }
    String rest = yaml.substring(key.end());
    int indent =
        rest.lines()
            .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
            .findFirst()
            .filter(line -> line.strip().startsWith("-"))
            .map(PackText::indentOf)
            .orElse(2);
    return yaml.substring(0, key.start())
        + list
        + ":"
        + Objects.requireNonNullElse(key.group(1), "")
        + "\n"
        + indented(item, indent)
        + rest;
  }

  private static String indented(String item, int indent) {
    return item.lines()
        .map(line -> line.isEmpty() ? line : " ".repeat(indent) + line)
        .collect(Collectors.joining("\n"));
  }

  private static int indentOf(String line) {
    return line.length() - line.stripLeading().length();
  }

  /** Outside text as one YAML string, which cannot end early and hides nothing from the editor. */
  static String quoted(String outside) {
    return Json.write(outside)
        .codePoints()
        .mapToObj(
            point ->
                EscapedText.isInvisible(point) || !Character.isDefined(point)
                    ? String.format(Locale.ROOT, "\\U%08X", point)
                    : Character.toString(point))
        .collect(Collectors.joining());
  }
}
