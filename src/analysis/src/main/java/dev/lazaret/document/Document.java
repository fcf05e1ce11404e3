package dev.lazaret.document;

import dev.lazaret.wire.TextFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an agent gets; {@code schemas/document.schema.json} describes it. A withheld document has a
 * reason and no content.
 *
 * @param risk from 0 to 1, where anything was found that bears on it
 */
public record Document(
    String schema,
    String id,
    String origin,
    Verdict verdict,
    @Nullable Reason reason,
    int revision,
    Source source,
    Context context,
    @Nullable String title,
    @Nullable Mail mail,
    @Nullable String text,
    @Nullable TextFormat textFormat,
    List<Link> links,
    Map<String, Field> fields,
    List<Finding> findings,
    @Nullable Double risk,
    Checks checks,
    List<Document> attachments) {

  public static final String SCHEMA = "lazaret.document/1";
  public static final String EXTERNAL = "external";

  /** The same document as read by another task, attachments included. */
  public Document withContext(Context reader) {
    return new Document(
        schema,
        id,
        origin,
        verdict,
        reason,
        revision,
        source,
        reader,
        title,
        mail,
        text,
        textFormat,
        links,
        fields,
        findings,
        risk,
        checks,
        attachments.stream().map(attachment -> attachment.withContext(reader)).toList());
  }

  /** The same document with a part of its text, for paging. */
  public Document withText(String page, List<Link> pageLinks) {
    return new Document(
        schema,
        id,
        origin,
        verdict,
        reason,
        revision,
        source,
        context,
        title,
        mail,
        page,
        textFormat,
        pageLinks,
        fields,
        findings,
        risk,
        checks,
        attachments);
  }

  public Document withoutAttachments() {
    return new Document(
        schema,
        id,
        origin,
        verdict,
        reason,
        revision,
        source,
        context,
        title,
        mail,
        text,
        textFormat,
        links,
        fields,
        findings,
        risk,
        checks,
        List.of());
  }

  /** The same document without its content, or that of its attachments. */
  public Document withheld(Verdict grave, Reason why) {
    return new Document(
        schema,
        id,
        origin,
        reason == null ? grave : verdict,
        reason == null ? why : reason,
        revision,
        source,
        context,
        null,
        mail == null ? null : mail.withoutProse(),
        null,
        null,
        List.of(),
        Map.of(),
        findings,
        risk,
        checks,
        attachments.stream().map(attachment -> attachment.withheld(grave, why)).toList());
  }

  /** The same withheld document with a more exact cause. */
  public Document withReason(Reason why) {
    return new Document(
        schema,
        id,
        origin,
        verdict,
        why,
        revision,
        source,
        context,
        title,
        mail,
        text,
        textFormat,
        links,
        fields,
        findings,
        risk,
        checks,
        attachments);
  }
}
