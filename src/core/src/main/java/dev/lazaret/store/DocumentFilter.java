package dev.lazaret.store;

import dev.lazaret.document.Channel;
import dev.lazaret.document.Verdict;
import dev.lazaret.store.sql.Where;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a reviewer looks for. Each call narrows it, unless its argument is absent or blank. */
public final class DocumentFilter {
  private final Where where = new Where().and("r.in_force = 1");

  public DocumentFilter verdict(@Nullable Verdict verdict) {
    where.ifGiven("r.verdict = ?", verdict);
    return this;
  }

  public DocumentFilter channel(@Nullable Channel channel) {
    where.ifGiven("r.channel = ?", channel);
    return this;
  }

  /** Keeps the documents in which a rule matched, even if it only observed. */
  public DocumentFilter rule(@Nullable String rule) {
    where.ifGiven(
        "EXISTS (SELECT 1 FROM findings f WHERE f.document = r.n AND f.rule = ?)", given(rule));
    return this;
  }

  /** Keeps the documents from a host, a sender, a sender's domain or a channel. */
  public DocumentFilter source(@Nullable String source) {
    if (source != null && !source.isBlank()) {
      String wanted = source.strip().toLowerCase(Locale.ROOT).replaceFirst("^@", "");
      where.and(
          Where.any(
              List.of(
                  new Where().and("r.source = ? OR r.channel = ?", wanted, wanted),
                  new Where().like("r.source", "%@" + Where.literal(wanted)))));
    }
    return this;
  }

  /** Keeps the documents that a task brought in. The mail that it read is in its trace instead. */
  public DocumentFilter task(@Nullable String task) {
    where.ifGiven("r.task = ?", given(task));
    return this;
  }

  /** Keeps the documents received at or after the first time, and before the second. */
  public DocumentFilter between(@Nullable Instant since, @Nullable Instant until) {
    where.ifGiven("r.received_at >= ?", since).ifGiven("r.received_at < ?", until);
    return this;
  }

  /**
   * Keeps the documents with this id or digest, or with all these words in name, title, sender or
   * host.
   */
  public DocumentFilter search(@Nullable String text) {
    if (text != null && !text.isBlank()) {
      String wanted = text.strip().toLowerCase(Locale.ROOT);
      var words = new Where();
      // More words than this narrow nothing further, and SQLite limits the depth of a condition.
      Stream.of(wanted.split("\\s+"))
          .limit(20)
          .forEach(word -> words.like("r.words", "%" + Where.literal(word) + "%"));
      where.and(
          Where.any(
              List.of(words, new Where().and("r.id = ? OR r.sha256 = ?", text.strip(), wanted))));
    }
    return this;
  }

  public DocumentFilter id(String id) {
    where.and("r.id = ?", id);
    return this;
  }

  public DocumentFilter withoutAttachments() {
    where.and("r.parent IS NULL");
    return this;
  }

  Where where() {
    return new Where().and(where);
  }

  private static @Nullable String given(@Nullable String text) {
    return text == null || text.isBlank() ? null : text.strip();
  }
}
