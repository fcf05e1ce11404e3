package dev.lazaret.worker.html;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * Style elements as mail programs write them: rules for a tag or a class, and Word's definitions of
 * pages, lists and fonts. No string, escape or comment in them may move the end of a declaration.
 */
final class PlainSheets {
  private static final int MAX_LENGTH = 30_000;

  /** Characters of declarations, counted once for each selector. Word writes a few thousand. */
  private static final int MAX_DECLARED = 10_000;

  private static final String SELECTOR =
      "(?:[a-z][a-z\\d]*+|(?=\\.))(?:\\.[\\w-]++)?+(?::link|:visited)?+";
  private static final String IN_STRING = "(?:[^\"'\\\\{};\\n\\f]|\\\\[\\w.)])*+";
  private static final String BODY =
      "(?:[^{}\"'\\\\/()\\[\\]]++|\"%1$s\"|'%1$s'|\\\\[\\w.]|(?<=rgb)\\([\\d, ]*+\\))*+"
          .formatted(IN_STRING);
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?s)\\s++|<!--|-->|/\\*.*?\\*/|(?:@(?:font-face|page|list)[\\w\\s:]*+|(%1$s(?:\\s*+,\\s*+%1$s)*+)\\s*+)\\{(%2$s)}"
              .formatted(SELECTOR, BODY));

  private final Map<String, String> bySelector = new HashMap<>();
  private int declared;

  private PlainSheets() {}

  /** Empty if a sheet holds anything else. */
  static Optional<PlainSheets> of(Document document) {
    var sheets = new PlainSheets();
    int length = 0;
    for (Element style : document.getElementsByTag("style")) {
      length += style.data().length();
      if (length > MAX_LENGTH || !sheets.add(style.data().toLowerCase(Locale.ROOT))) {
        return Optional.empty();
      }
    }
    return Optional.of(sheets);
  }

  private boolean add(String sheet) {
    Matcher statement = STATEMENT.matcher(sheet);
    for (int at = 0; at < sheet.length(); at = statement.end()) {
      if (!statement.region(at, sheet.length()).lookingAt()) {
        return false;
      } else if (statement.group(1) != null) {
        for (String selector : statement.group(1).split(",", -1)) {
          declared += statement.group(2).length();
          if (declared > MAX_DECLARED) {
            return false;
          }
          bySelector.merge(
              selector.strip().replaceFirst(":.*", ""),
              statement.group(2),
              (one, other) -> one + ";" + other);
        }
      }
    }
    return true;
  }

  /** Every declaration that may apply to the element, its own included, in lower case. */
  String declarations(Element element) {
    String tag = element.normalName();
    var all = new StringBuilder(element.attr("style").toLowerCase(Locale.ROOT));
    append(tag, all);
    for (String name : element.classNames()) {
      append("." + name.toLowerCase(Locale.ROOT), all);
      append(tag + "." + name.toLowerCase(Locale.ROOT), all);
    }
    return all.toString();
  }

  private void append(String selector, StringBuilder all) {
    if (bySelector.containsKey(selector)) {
      all.append(';').append(bySelector.get(selector));
    }
  }
}
