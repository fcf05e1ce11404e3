package dev.lazaret.search;

import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The passages that match a query, best first. A withheld document has a reason and no passages.
 *
 * @param content the passages in a fence, for a prompt
 */
public record SearchResult(
    String origin,
    String id,
    Verdict verdict,
    @Nullable Reason reason,
    String content,
    List<Hit> passages) {

  /**
   * A passage of the document or of one of its attachments. Offset and length count code points of
   * that one's text.
   */
  public record Hit(
      String id, @Nullable Integer page, int offset, int length, @Nullable String text) {
    public Hit withoutText() {
      return new Hit(id, page, offset, length, null);
    }
  }
}
