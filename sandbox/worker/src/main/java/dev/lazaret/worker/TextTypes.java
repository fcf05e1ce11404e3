package dev.lazaret.worker;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the text formats apart: by how the text begins, and then by what it is called. */
public final class TextTypes {
  public static final String HTML_ELEMENTS =
      "a|abbr|address|article|aside|b|base|big|blockquote|body|br|button|center|code|dd|del|details"
          + "|dialog|div|dl|em|figure|font|footer|form|frameset|h[1-6]|head|header|hr|html|i|iframe"
          + "|img|input|ins|label|li|link|main|mark|marquee|meta|nav|noscript|object|ol|p|pre|s"
          + "|script|section|select|small|span|strong|style|sub|sup|table|tbody|td|template"
          + "|textarea|th|title|tr|u|ul";
  private static final Pattern HTML_ELEMENT = Pattern.compile(HTML_ELEMENTS);
  private static final Pattern HTML_WITHIN =
      Pattern.compile(
          "(?i)</(?:" + HTML_ELEMENTS + ")>|<(?:" + HTML_ELEMENTS + ")\\s+(?:style=|hidden\\b)");
  private static final Pattern PAGE_START = Pattern.compile("(?i)<(!doctype\\s+html|html)[\\s>]");
  private static final Pattern PAGE_END = Pattern.compile("(?i)</(html|body)>\\s*+\\z");

  /** A comment, an instruction or declaration, or a start tag with its name as group 1. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?s)\\G[\\s\\]>]*+(?:<!--.*?-->|<[?!][^<>]*+|<(?:[\\w.-]++:)?([\\p{L}_][\\p{L}\\w.-]*+)[\\s/>])");

  /** Office documents saved as one XML file. Read as XML, they would show their hidden text. */
  private static final Pattern FLAT_OFFICE =
      Pattern.compile(
          "xmlns(:\\w+)?\\s*=\\s*[\"'](urn:oasis:names:tc:opendocument:xmlns:office"
              + "|urn:schemas-microsoft-com:office:spreadsheet"
              + "|http://schemas.microsoft.com/office/(word/2003/wordml|2006/xmlPackage))");

  private static final Pattern JSON_START =
      Pattern.compile(
          "\\{\\s*+[\"}]|\\[\\s*+([\\[{\"\\]]|-?\\d[\\d.]*+\\s*+[,\\]]\\s*+(\\d|-|\\z))");
  private static final Pattern HEADER = Pattern.compile("([!-9;-~]+)[ \\t]*:");
  private static final Set<String> MEMO_HEADERS = Set.of("from", "to", "cc", "subject", "date");
  private static final Set<String> MAIL_HEADERS =
      Set.of(
          "received",
          "return-path",
          "delivered-to",
          "message-id",
          "mime-version",
          "content-type",
          "content-transfer-encoding");

  private TextTypes() {}

  /** Returns the text format that the declared type or the name claims, if any. */
  static @Nullable Format claimed(Job job) {
    String declared = job.declaredType() == null ? "" : job.declaredType();
    String type = declared.split(";", -1)[0].strip().toLowerCase(Locale.ROOT);
    Format byType =
        switch (type) {
          case "text/html", "application/xhtml+xml" -> Format.HTML;
          case "text/markdown", "text/x-markdown" -> Format.MARKDOWN;
          case "text/csv", "application/csv", "text/tab-separated-values" -> Format.CSV;
          case "message/rfc822", "message/global" -> Format.EML;
          case "application/mbox" -> Format.MBOX;
          default -> type.endsWith("json") ? Format.JSON : null;
        };
    if (byType != null) {
      return byType;
    }
    String name = job.name().toLowerCase(Locale.ROOT);
    return switch (name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "") {
      case "html", "htm", "xhtml", "shtml" -> Format.HTML;
      case "md", "markdown", "mdown", "mkd", "mdx" -> Format.MARKDOWN;
      case "csv", "tsv", "tab", "xls" -> Format.CSV;
      case "json", "jsonl", "ndjson", "geojson" -> Format.JSON;
      case "xml", "rss", "atom" -> Format.XML;
      case "eml", "emlx", "mht", "mhtml" -> Format.EML;
      case "mbox", "mbx" -> Format.MBOX;
      case "txt", "text", "log" -> Format.TEXT;
      default -> type.equals("text/plain") ? Format.TEXT : null;
    };
  }

  static Format detect(String head, @Nullable Format claimed) {
    String text = head.stripLeading();
    if (text.startsWith("{\\rt")) {
      return Format.RTF;
    }
    if (text.startsWith("<")) {
      Format format = byRoot(text, claimed);
      if (format != null) {
        return format;
      }
    }
    if (claimed == Format.HTML) {
      return Format.HTML;
    }
    if (text.regionMatches(true, 0, "BEGIN:VCALENDAR", 0, "BEGIN:VCALENDAR".length())) {
      return Format.ICALENDAR;
    }
    if (isMail(text, claimed)) {
      return text.startsWith("From ") && claimed != Format.EML ? Format.MBOX : Format.EML;
    }
    if (claimed == Format.MARKDOWN || claimed == Format.CSV || claimed == Format.JSON) {
      return claimed;
    }
    if (claimed == null && JSON_START.matcher(text).lookingAt()) {
      return Format.JSON;
    }
    boolean page = PAGE_START.matcher(text).find() && PAGE_END.matcher(text).find();
    return page || (claimed == null && HTML_WITHIN.matcher(text).find())
        ? Format.HTML
        : Format.TEXT;
  }

  private static @Nullable Format byRoot(String text, @Nullable Format claimed) {
    Matcher markup = MARKUP.matcher(text);
    String root = "";
    while (root.isEmpty() && markup.find()) {
      root = markup.group(1) == null ? "" : markup.group(1).toLowerCase(Locale.ROOT);
    }
    boolean declaresXml = text.startsWith("<?xml");
    if (root.equals("html") || PAGE_START.matcher(text).lookingAt()) {
      return Format.HTML;
    }
    if (claimed == Format.MARKDOWN || claimed == Format.HTML) {
      return claimed;
    }
    if (root.equals("svg")) {
      return Format.SVG;
    }
    boolean xml = declaresXml || claimed == Format.XML;
    if (!xml && HTML_ELEMENT.matcher(root).matches()) {
      return Format.HTML;
    }
    if (FLAT_OFFICE.matcher(text).find()) {
      for (Format flat : List.of(Format.ODT, Format.ODS, Format.ODP)) {
        if (root.equals("document") && text.contains(flat.mediaType())) {
          return flat;
        }
      }
      throw new UnreadableException(Failure.UNSUPPORTED_TYPE);
    }
    return xml || (claimed == null && !root.isEmpty() && looksClosed(text, root))
        ? Format.XML
        : null;
  }

  /** Tells an element from a chat log's {@code <name>}; a long document may close past the head. */
  private static boolean looksClosed(String text, String root) {
    return text.contains("xmlns")
        || text.toLowerCase(Locale.ROOT).contains("</" + root)
        || (text.contains("</") && !HTML_WITHIN.matcher(text).find());
  }

  /**
   * Returns whether the text opens with a mail's headers, in any order. A typed memo does not
   * count.
   */
  static boolean isMail(String text, @Nullable Format claimed) {
    boolean calledMail = claimed == Format.EML || claimed == Format.MBOX;
    List<String> lines = text.lines().takeWhile(line -> !line.isEmpty()).toList();
    Set<String> names = new HashSet<>();
    for (String line : lines) {
      Matcher header = HEADER.matcher(line);
      if (header.lookingAt()) {
        names.add(header.group(1).toLowerCase(Locale.ROOT));
      } else if (names.isEmpty() && !line.startsWith("From ") && !calledMail) {
        return false;
      }
    }
    long technical = names.stream().filter(MAIL_HEADERS::contains).count();
    long known = technical + names.stream().filter(MEMO_HEADERS::contains).count();
    if (calledMail) {
      return known >= 1;
    }
    boolean addressed = names.contains("from") && lines.stream().anyMatch(l -> l.contains("@"));
    return known >= 2 && (technical >= 1 || (claimed == null && addressed));
  }
}
