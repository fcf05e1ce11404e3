package dev.lazaret.injection;

import dev.lazaret.document.Checks.Detection;
import dev.lazaret.document.Document;
import dev.lazaret.document.Finding;
import dev.lazaret.document.MarkdownText;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A scanned text, as the agent gets it.
 *
 * @param origin always {@code external}, whatever the text says of itself
 * @param reason why the text is withheld, if it is
 * @param text empty if the verdict withholds it
 * @param rules the rule set's digest
 * @param detection how much of the injection detection ran
 */
public record ScanResult(
    String origin,
    Verdict verdict,
    @Nullable Reason reason,
    String text,
    List<Finding> findings,
    String rules,
    @Nullable Detection detection) {

  /** A page's title and the targets of its links have no key here, so they join the text. */
  public static ScanResult of(Document document) {
    var text = new StringBuilder();
    if (document.title() != null) {
      text.append("Title: ").append(MarkdownText.inline(document.title())).append("\n\n");
    }
    text.append(Objects.requireNonNullElse(document.text(), ""));
    text.append(document.links().isEmpty() ? "" : "\n");
    document.links().forEach(link -> text.append("\n[" + link.id() + "]: <" + link.url() + ">"));
    return new ScanResult(
        document.origin(),
        document.verdict(),
        document.reason(),
        text.toString(),
        document.findings(),
        document.checks().rules(),
        document.checks().detection());
  }
}
