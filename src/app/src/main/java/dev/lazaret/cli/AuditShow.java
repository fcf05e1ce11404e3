package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.document.Cut;
import dev.lazaret.document.Document;
import dev.lazaret.document.Evidence;
import dev.lazaret.document.Location;
import dev.lazaret.error.UsageException;
import dev.lazaret.json.Json;
import dev.lazaret.store.EvidenceStore.Dossier;
import dev.lazaret.store.Store;
import dev.lazaret.wire.Removal;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Shows what was removed from a document and its attachments. The look is logged.")
final class AuditShow extends ListCommand {
  @Parameters(paramLabel = "ID", description = "The document's id.")
  private String id;

  @Option(names = "--revision", paramLabel = "N", description = "Default: the one in force.")
  private @Nullable Integer revision;

  @Option(
      names = "--handle",
      paramLabel = "HANDLE",
      description = "Print only the text behind a handle in fields-only output.")
  private @Nullable String handle;

  @Override
  void run(Store store) {
    if (handle == null) {
      show(store, id);
    } else {
      say(
          store
              .evidence()
              .resolve(id, handle, Actor.local())
              .orElseThrow(
                  () ->
                      new UsageException(
                          "The evidence of "
                              + id
                              + " has no such handle. Give the id of the document or attachment whose field holds it.")));
    }
  }

  private void show(Store store, String documentId) {
    Dossier dossier = store.evidence().open(documentId, revision, Actor.local());
    if (asJson()) {
      sayJson(dossier);
    } else {
      describe(dossier);
    }
    dossier.document().attachments().forEach(attachment -> show(store, attachment.id()));
  }

  private void describe(Dossier dossier) {
    Document document = dossier.document();
    Evidence evidence = dossier.evidence();
    fact(document.id().equals(id) ? "Document" : "Attachment", document.id());
    fact("Name", evidence == null ? document.source().name() : evidence.name());
    fact("Title", evidence == null ? document.title() : evidence.title());
    fact("Digest", document.source().sha256());
    fact("Received", document.source().receivedAt());
    fact("Task", document.context().task());
    fact("Verdict", document.verdict().code() + ", revision " + document.revision());
    fact("Reason", document.reason() == null ? null : document.reason().message());
    fact("Blocked", dossier.block() == null ? null : "by block " + dossier.block().id());
    if (evidence == null) {
      fact("Evidence", "expired");
    } else {
      fact("Evidence", dossier.held() ? "held" : "kept until " + text(dossier.expiresAt()));
      for (Removal removal : evidence.removals()) {
        Location where = Location.of(removal.block(), removal.place());
        quote(
            removal.rule().code()
                + at(where)
                + (removal.cause().isEmpty() ? "" : ": " + removal.cause()),
            removal.text());
      }
      for (Cut cut : evidence.cuts()) {
        quote(
            cut.finding().rule()
                + " ("
                + cut.finding().action().code()
                + (cut.hidden() ? ", in hidden text)" : ")")
                + at(cut.finding().location()),
            cut.text());
      }
      new TreeMap<>(evidence.handles()).forEach((name, text) -> quote("handle " + name, text));
    }
    say("");
  }

  /** The outside text stays on one marked line, so it cannot pass for a line of ours. */
  private void quote(String heading, String text) {
    say("  " + heading);
    if (!text.isEmpty()) {
      say("    | " + text);
    }
  }

  private static String at(@Nullable Location location) {
    var parts = new StringJoiner(", ", " at ", "").setEmptyValue("");
    if (location != null) {
      Json.MAPPER
          .valueToTree(location)
          .properties()
          .forEach(part -> parts.add(part.getKey() + " " + part.getValue().asText()));
    }
    return parts.toString();
  }
}
