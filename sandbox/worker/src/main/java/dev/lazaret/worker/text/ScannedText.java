package dev.lazaret.worker.text;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.MarkupSigns;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.html.HtmlReader;
import dev.lazaret.worker.html.MarkdownReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads scanned text, which has no name or type to go by. Markup that hides or acts is read as it
 * is rendered. Code and JSON stay valid, and everything else stays as it is written.
 */
public final class ScannedText {
  private static final Pattern WEB_LINK = Pattern.compile("(?i)(?:https?://|mailto:)\\S+");

  /** The places where rendered words could be read as markup once more. */
  private static final Pattern BEFORE_SYNTAX =
      Pattern.compile("(?<=<)(?=[A-Za-z/!?])|(?<=!)(?=\\[)|(?<=])(?=[(:])");

  private final ReaderInput input;
  private final ReadingBuilder out;

  ScannedText(ReaderInput input, ReadingBuilder out) {
    this.input = input;
    this.out = out;
  }

  void read() throws IOException {
    String text = new String(input.bytes(), StandardCharsets.UTF_8);
    if (JsonText.isWhole(text)) {
      JsonText.read(withInertStrings(text), out);
      return;
    }
    var markup = new LiveMarkup(text);
    if (!markup.isPresent()
        || !(markup.isDocument() || markup.loadsOrRuns() || hides(rendered(text, markup)))) {
      PlainText.add(text, out);
    } else if (SourceCode.is(text)) {
      // Code cannot lose a part and stay valid. In a code block, all of it shows and none of it
      // acts.
      out.add(new Block.Code(List.of(Span.of(text)), Place.NOWHERE));
    } else if (markup.isPage()) {
      new HtmlReader().read(input, out);
    } else {
      readMarkdown(text);
    }
  }

  private void readMarkdown(String text) {
    var images = new MarkdownImages(text);
    if (images.areTheOnlyMarkup()) {
      images.readRest(out);
    } else {
      MarkdownReader.read(text, input, out);
    }
  }

  private String withInertStrings(String json) throws IOException {
    var result = new StringBuilder();
    int done = 0;
    for (int start = json.indexOf('"'); start >= 0; ) {
      int end = JsonText.stringEnd(json, start + 1);
      String literal = json.substring(start, end + 1);
      if (MarkupSigns.in(literal)) {
        String value = JsonText.valueOf(literal);
        String inert = inert(value);
        if (!inert.equals(value)) {
          result.append(json, done, start + 1);
          JsonStringEncoder.getInstance().quoteAsString(inert, result);
          done = end;
        }
      }
      start = json.indexOf('"', end + 1);
    }
    return result.append(json, done, json.length()).toString();
  }

  /** Replaces a JSON string by its visible words, but only if its markup hides or acts. */
  private String inert(String value) throws IOException {
    if (JsonText.isWhole(value)) {
      return withInertStrings(value);
    }
    var markup = new LiveMarkup(value);
    if (!markup.isPresent()) {
      return value;
    }
    Reply.Reading reading = rendered(value, markup);
    if (!markup.loadsOrRuns() && !hides(reading)) {
      return value;
    }
    reading.removals().forEach(one -> out.remove(one.rule(), one.place(), one.text(), one.cause()));
    if (reading.visibilityPartial()) {
      out.markVisibilityPartial();
    }
    String words =
        reading.blocks().stream()
            .map(block -> block.mapSpans(spans -> spans.stream().map(this::spelt).toList()).text())
            .collect(Collectors.joining("\n"));
    return BEFORE_SYNTAX.matcher(words).replaceAll(" ");
  }

  private Span spelt(Span span) {
    String link = span.link();
    if (link != null && LiveMarkup.isUnsafe(link)) {
      out.remove(RemovalRule.UNSAFE_LINK, link, "");
    }
    boolean shown = link != null && WEB_LINK.matcher(link).matches() && !link.equals(span.text());
    return Span.of(shown ? span.text() + " (" + link + ")" : span.text());
  }

  private Reply.Reading rendered(String text, LiveMarkup markup) {
    var trial = new ReadingBuilder(input.job());
    if (markup.isPage()) {
      HtmlReader.readMailBody(text, input, trial);
    } else {
      MarkdownReader.read(text, input, trial);
    }
    return trial.finish(Format.TEXT);
  }

  /** A tooltip does not count, since the source shows it like any other attribute. */
  private static boolean hides(Reply.Reading reading) {
    return reading.visibilityPartial()
        || reading.removals().stream()
            .map(Removal::rule)
            .anyMatch(
                rule ->
                    rule.family() == RemovalRule.Family.HIDDEN && rule != RemovalRule.ATTRIBUTE);
  }
}
