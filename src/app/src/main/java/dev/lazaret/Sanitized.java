package dev.lazaret;

import dev.lazaret.document.Document;
import dev.lazaret.document.Fence;
import dev.lazaret.document.Field;
import dev.lazaret.document.Reason;
import dev.lazaret.json.Json;
import dev.lazaret.search.DocumentSearch;
import java.util.List;
import java.util.Optional;

/** A document that went through {@link Lazaret}. All of its strings are of external origin. */
public final class Sanitized {
  private final Document document;

  Sanitized(Document document) {
    this.document = document;
  }

  /** The id for {@code lazaret audit show} and the console. */
  public String id() {
    return document.id();
  }

  /** {@code clean}, {@code sanitized}, {@code flagged}, {@code quarantined} or {@code rejected}. */
  public String verdict() {
    return document.verdict().code();
  }

  /** Why the content is withheld, with the remedy; absent if it was delivered. */
  public Optional<String> withheld() {
    return Optional.ofNullable(document.reason()).map(Reason::message);
  }

  /** The document and its attachments, each in a fence, for a prompt. */
  public String fenced() {
    return Fence.render(document);
  }

  /**
   * The passages of the document and its attachments that best match the words, with their pages,
   * in a fence for a prompt.
   *
   * @throws RuntimeException if the query has no word, or only fields were asked for
   */
  public String search(String query) {
    return DocumentSearch.search(document, query, DocumentSearch.DEFAULT_LIMIT).content();
  }

  /** The text alone, without a fence; absent if it is withheld, or only fields were asked for. */
  public Optional<String> text() {
    return Optional.ofNullable(document.text());
  }

  /** A field's canonical value; a list, such as {@code line_items}, comes as JSON. */
  public Optional<String> field(String name) {
    return Optional.ofNullable(document.fields().get(name))
        .map(Field::value)
        .map(value -> value.isValueNode() ? value.asText() : value.toString());
  }

  public List<Sanitized> attachments() {
    return document.attachments().stream().map(Sanitized::new).toList();
  }

  /** All of it, as {@code schemas/document.schema.json} describes. */
  public String json() {
    return Json.write(document);
  }

  @Override
  public String toString() {
    return "document " + id() + ", " + verdict();
  }
}
