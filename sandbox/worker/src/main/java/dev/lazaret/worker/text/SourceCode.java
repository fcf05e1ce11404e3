package dev.lazaret.worker.text;

import dev.lazaret.worker.TextTypes;
import java.util.regex.Pattern;

/** Tells a program or an XML file, which may quote markup, from prose. */
final class SourceCode {
  /** This many characters of a line are enough to classify it. */
  private static final int SAMPLE = 200;

  private static final Pattern STATEMENT =
      Pattern.compile(
          String.join(
              "|",
              "(?:import|package|def|class|function|func|fn|const|let|var|return|public|private"
                  + "|static|export|using|echo|printf|SELECT|INSERT|UPDATE) (?!.*[.!?]$).*",
              "#include.*|#!.*|<\\?php.*|[})\\]]++[;,]?",
              "(?:[\\w<>:*&,\\[\\]]++ ){0,3}[\\w.$\\[\\]]++ [-+:]?= .*|[\\w.$]++=[\"'$(].*",
              "[\\w.$:!]++\\(.*[(),;]|.*(?:\\{|\\);|\\):)|(?:if|for|while)\\b.*[;:}]"));

  /** Code holds markup in a string or returns it. Markup after bare words is part of prose. */
  private static final Pattern BARE_MARKUP =
      Pattern.compile(
          "(?!return\\b)[^\"'`(]*?(?:<!--|<[A-Za-z][\\w-]*+ [^>]*(?:=|hidden)|!\\[.*]\\()");

  private static final Pattern COMMENT = Pattern.compile("//|/?\\*|#|--");
  private static final Pattern WORDS = Pattern.compile("\\p{L}{2}[,.]? \\p{L}++[,.]? \\p{L}");
  private static final Pattern ROOT = Pattern.compile("<([\\w:.-]++)");

  private SourceCode() {}

  static boolean is(String text) {
    if (text.contains("```")) {
      return false;
    }
    int statements = 0;
    int prose = 0;
    for (String whole : (Iterable<String>) text.lines()::iterator) {
      String line = whole.strip();
      line = line.substring(0, Math.min(line.length(), SAMPLE));
      if (STATEMENT.matcher(line).matches() && !BARE_MARKUP.matcher(line).lookingAt()) {
        statements++;
      } else if (!COMMENT.matcher(line).lookingAt() && WORDS.matcher(line).find()) {
        prose++;
      }
    }
    String bare = text.strip();
    return bare.startsWith("<") && !bare.startsWith("<?php") ? isXml(bare) : statements > 2 * prose;
  }

  /** XML holds data under its own names, and so has no end tag of HTML's own. */
  private static boolean isXml(String text) {
    var root = ROOT.matcher(text);
    return root.find()
        && text.endsWith("</" + root.group(1) + ">")
        && !root.group(1).matches("(?i)svg|" + TextTypes.HTML_ELEMENTS)
        && !Pattern.compile("(?i)</(?:div|span|p)>|\\s(?:style\\s*=|hidden[\\s>])")
            .matcher(text)
            .find();
  }
}
