package dev.lazaret.worker.mail;

import dev.lazaret.worker.text.PlainText;

/** Rewrites text/enriched (RFC 1896) as HTML, with the one command that can hide text: colour. */
final class EnrichedText {
  private EnrichedText() {}

  static String asHtml(String enriched) {
    return PlainText.withLineFeeds(enriched)
        .replace("&", "&amp;")
        .replace("<<", "&lt;")
        .replaceAll("(?i)<color><param>(\\p{Alpha}{1,20})</param>", "<font color=$1>")
        .replaceAll(
            "(?i)<color><param>(\\w\\w)\\w\\w,(\\w\\w)\\w\\w,(\\w\\w)\\w\\w</param>",
            "<font color=#$1$2$3>")
        .replaceAll("(?i)</color>", "</font>")
        .replaceAll("(?i)<(/?)(?:param|comment)>", "<$1template>")
        .replaceAll("(?i)<(?!/?template>|/font>|nl>)/?[\\w-]{1,60}>", "")
        .replaceAll("(?i)(?<=\\n)\\n|<nl>", "<br>");
  }
}
