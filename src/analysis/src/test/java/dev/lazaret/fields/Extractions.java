package dev.lazaret.fields;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.document.Mail;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.main.DocumentReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a file and extracts its fields in the test's own JVM. */
public final class Extractions {
  private Extractions() {}

  public static Reply.Reading read(String name, byte[] bytes) {
    return (Reply.Reading)
        DocumentReader.read(bytes, Readings.job(name, ReadOptions.DEFAULT), PageResources.NONE);
  }

  public static FieldSource source(Reply.Reading reading) {
    return new FieldSource(
        reading.blocks(),
        reading.values(),
        reading.title(),
        mail(reading),
        null,
        Suppliers.NONE,
        text -> true);
  }

  private static @Nullable Mail mail(Reply.Reading reading) {
    MailHeader header = reading.mail();
    return header == null
        ? null
        : new Mail(
            header.from(),
            header.to(),
            header.cc(),
            header.replyTo(),
            header.date(),
            header.messageId(),
            header.inReplyTo(),
            "",
            Mail.Authentication.UNKNOWN);
  }

  static FieldSource source(String text) {
    return source(read("sample.txt", text.getBytes(StandardCharsets.UTF_8)));
  }

  static List<String> invoice(String text) {
    return lines(
        FieldExtractor.extract(
            Profile.bundled("invoice", FieldSettings.DEFAULT), source(text), false));
  }

  /**
   * Each field as "name: value", each item as its values between bars, and each finding. A star
   * marks a derived value.
   */
  static List<String> lines(Extraction extraction) {
    var lines = new ArrayList<String>();
    extraction
        .fields()
        .forEach(
            (name, field) -> {
              if (field.value().isArray()) {
                field.value().forEach(item -> lines.add(row(item)));
              } else {
                lines.add(
                    name + ": " + field.value().asText() + (field.derived() == null ? "" : "*"));
              }
            });
    extraction.findings().forEach(finding -> lines.add(finding.rule() + " " + finding.field()));
    return lines;
  }

  /** Each value as "list/0/name: value", and each finding. */
  static List<String> paths(Extraction extraction) {
    var lines = new ArrayList<String>();
    extraction.fields().forEach((name, field) -> addPaths(name, field.value(), lines));
    extraction.findings().forEach(finding -> lines.add(finding.rule() + " " + finding.field()));
    return lines;
  }

  private static void addPaths(String path, JsonNode node, List<String> lines) {
    if (node.has("origin")) {
      addPaths(path, node.get("value"), lines);
    } else if (node.isArray()) {
      for (int i = 0; i < node.size(); i++) {
        addPaths(path + "/" + i, node.get(i), lines);
      }
    } else if (node.isObject()) {
      node.forEachEntry((name, inner) -> addPaths(path + "/" + name, inner, lines));
    } else {
      lines.add(path + ": " + node.asText());
    }
  }

  private static String row(JsonNode item) {
    return item.valueStream()
        .map(cell -> cell.get("value").asText() + (cell.has("derived") ? "*" : ""))
        .collect(Collectors.joining(" | "));
  }
}
