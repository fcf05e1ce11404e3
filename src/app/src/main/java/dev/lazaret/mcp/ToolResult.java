package dev.lazaret.mcp;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lazaret.api.DocumentListing;
import dev.lazaret.api.NewTask;
import dev.lazaret.api.TaskScope;
import dev.lazaret.document.Document;
import dev.lazaret.document.Fence;
import dev.lazaret.document.Field;
import dev.lazaret.document.FieldSummary;
import dev.lazaret.document.Finding;
import dev.lazaret.document.MarkdownText;
import dev.lazaret.document.Reason;
import dev.lazaret.document.TextPage;
import dev.lazaret.document.Verdict;
import dev.lazaret.injection.ScanResult;
import dev.lazaret.json.Json;
import dev.lazaret.replies.CheckedReply;
import dev.lazaret.search.Excerpt;
import dev.lazaret.search.SearchResult;
import dev.lazaret.store.Summary;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tool's result. Some clients show a model only the structure, so the text is a part of it. */
sealed interface ToolResult {
  /** The fenced text, with the paging hint after it. */
  String content();

  default boolean failed() {
    return false;
  }

  /** A page of a document. */
  record Page(
      String origin,
      String id,
      Verdict verdict,
      @Nullable Reason reason,
      String content,
      int startIndex,
      int totalLength,
      @Nullable Integer pages,
      @Nullable Integer nextStartIndex,
      List<String> attachments,
      Map<String, Field> fields)
      implements ToolResult {
    /** {@code again} says how to ask for the next page. */
    static Page of(Document document, Excerpt.Selection asked, String again) {
      var excerpt = new Excerpt(document, asked);
      TextPage page = excerpt.part();
      String shortcut =
          excerpt.opensLongText()
              ? "To find something, call search_document with the id. read_document also takes a page or a section.\n"
              : "";
      String hint =
          page.next() != null
              ? "Content truncated. Call %s with a start_index of %s to get more content.\n"
                  .formatted(again, page.next())
              : asked.start() > 0 && page.length() == 0 ? "No more content available.\n" : "";
      return new Page(
          document.origin(),
          document.id(),
          document.verdict(),
          document.reason(),
          Fence.alone(excerpt.inert()) + excerpt.position() + shortcut + hint,
          page.start(),
          page.total(),
          excerpt.pages(),
          page.next(),
          document.attachments().stream().map(Document::id).toList(),
          document.fields());
    }

    @Override
    public boolean failed() {
      return reason != null;
    }
  }

  /** The passages that match a query. Their text stands only inside the fence. */
  record Found(@JsonUnwrapped SearchResult result) implements ToolResult {
    static Found of(SearchResult found) {
      return new Found(
          new SearchResult(
              found.origin(),
              found.id(),
              found.verdict(),
              found.reason(),
              found.content(),
              found.passages().stream().map(SearchResult.Hit::withoutText).toList()));
    }

    @Override
    public String content() {
      return result.content();
    }

    @Override
    public boolean failed() {
      return result.reason() != null;
    }
  }

  /** The fields of a document and of each attachment. */
  record Fields(
      String origin, String content, List<Extracted> documents, @JsonIgnore boolean failed)
      implements ToolResult {
    record Extracted(String id, Verdict verdict, Map<String, Field> fields) {}

    static Fields of(Document document) {
      return new Fields(
          document.origin(),
          FieldSummary.fenced(document),
          flat(document).toList(),
          document.reason() != null);
    }

    private static Stream<Extracted> flat(Document document) {
      return Stream.concat(
          Stream.of(new Extracted(document.id(), document.verdict(), document.fields())),
          document.attachments().stream().flatMap(Fields::flat));
    }
  }

  /** A list of mail. Subjects and senders stand only inside the fence. */
  record Mails(String origin, String content, List<String> ids, @Nullable String nextCursor)
      implements ToolResult {
    static Mails of(DocumentListing listing) {
      String lines =
          listing.documents().stream().map(Mails::line).collect(Collectors.joining("\n"));
      String hint =
          listing.next() == null
              ? ""
              : "There is more. Call list_mail with the cursor " + listing.next() + ".\n";
      return new Mails(
          Document.EXTERNAL,
          Fence.around(
                  lines.isEmpty() ? "No mail in this task's scope matches." : lines,
                  "mails: " + listing.documents().size())
              + hint,
          listing.documents().stream().map(Summary::id).toList(),
          listing.next());
    }

    private static String line(Summary mail) {
      return "- id: %s, date: %s, verdict: %s, thread: %s"
              .formatted(mail.id(), mail.date(), mail.verdict().code(), mail.thread())
          + (mail.sender() == null ? "" : ", from: " + MarkdownText.inline(mail.sender()))
          + (mail.title() == null ? "" : ", subject: " + MarkdownText.inline(mail.title()));
    }
  }

  /** A scanned text. */
  record Scanned(
      String origin,
      Verdict verdict,
      @Nullable Reason reason,
      String content,
      List<Finding> findings)
      implements ToolResult {
    static Scanned of(ScanResult result) {
      Reason reason = result.reason();
      String body =
          reason == null
              ? MarkdownText.fenced(result.text(), "text")
              : "Withheld: " + MarkdownText.inline(reason.message());
      return new Scanned(
          result.origin(),
          result.verdict(),
          reason,
          Fence.around(body, "verdict: " + result.verdict().code()),
          result.findings());
    }

    @Override
    public boolean failed() {
      return reason != null;
    }
  }

  /** The check of a reply. A reply that fails it is an answer, and no error of the tool. */
  record Verified(@JsonUnwrapped CheckedReply reply) implements ToolResult {
    @Override
    public String content() {
      return Json.write(reply);
    }
  }

  /** A new sub-task, with its token. */
  record Subtask(@JsonUnwrapped NewTask child) implements ToolResult {
    @Override
    public String content() {
      return Json.write(child);
    }
  }

  /** The task's boundary, which its operator wrote. */
  record Scope(@JsonUnwrapped TaskScope scope) implements ToolResult {
    @Override
    public String content() {
      return Json.write(scope);
    }
  }
}
