package dev.lazaret.worker.mail;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the style sheets that travel with a saved page (MHTML) where the page links them. */
final class PackedStyleSheets {
  private static final Pattern LINK = Pattern.compile("(?i)<link\\b[^<>]*+>");
  private static final Pattern TARGET = Pattern.compile("(?i)\\shref\\s*=\\s*[\"']?([^\"'\\s>]+)");
  private static final Pattern MEDIA =
      Pattern.compile("(?i)\\smedia\\s*=\\s*(\"[^\"]*\"|'[^']*'|\\w+)");

  private PackedStyleSheets() {}

  /**
   * Inlines the linked sheets, and removes them from {@code resources} unless they are attachments.
   */
  static String inline(String html, List<MimePart> resources) {
    Map<String, MimePart> sheets = new HashMap<>();
    for (MimePart resource : resources) {
      if (resource.type().equals("text/css")) {
        String location = resource.headers.first("content-location");
        sheets.put(location.substring(location.lastIndexOf('/') + 1), resource);
        sheets.put(location, resource);
        sheets.put("cid:" + resource.headers.first("content-id").replaceAll("[<>]", ""), resource);
      }
    }
    var used = new HashSet<>(sheets.values());
    String page =
        LINK.matcher(html)
            .replaceAll(link -> Matcher.quoteReplacement(style(link.group(), sheets)));
    sheets.values().forEach(used::remove);
    resources.removeIf(resource -> used.contains(resource) && !resource.isAttachment());
    return page;
  }

  /** Each sheet is put in once, so that many links cannot multiply it. */
  private static String style(String link, Map<String, MimePart> sheets) {
    Matcher target = TARGET.matcher(link);
    String url = target.find() ? target.group(1).replace("&amp;", "&") : "";
    MimePart sheet = sheets.getOrDefault(url, sheets.get(url.substring(url.lastIndexOf('/') + 1)));
    if (url.isEmpty() || sheet == null || !link.toLowerCase(Locale.ROOT).contains("stylesheet")) {
      return link;
    }
    sheets.values().removeIf(each -> each == sheet);
    Matcher media = MEDIA.matcher(link);
    String css = sheet.text().replace("</", "<\\/");
    return "<style" + (media.find() ? media.group() : "") + ">" + css + "</style>";
  }
}
