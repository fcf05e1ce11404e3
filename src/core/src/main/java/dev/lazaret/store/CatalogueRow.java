package dev.lazaret.store;

import dev.lazaret.document.Channel;
import dev.lazaret.document.Verdict;
import dev.lazaret.store.sql.Row;
import dev.lazaret.store.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A row of the catalogue. An attachment has the channel and host of its arrival, and the sender and
 * thread of the nearest mail around it.
 *
 * @param sender as written; it was not scanned, so no agent gets it
 * @param tool the tool whose result it is
 */
record CatalogueRow(
    long n,
    String id,
    String arrival,
    @Nullable String parent,
    boolean inForce,
    int revision,
    Verdict verdict,
    boolean fieldsOnly,
    String task,
    Channel channel,
    Instant receivedAt,
    Instant dated,
    @Nullable String sha256,
    @Nullable String mediaType,
    @Nullable String host,
    @Nullable String sender,
    @Nullable String thread,
    String source,
    @Nullable String shownSender,
    @Nullable String name,
    @Nullable String title,
    @Nullable String tool) {

  static Optional<CatalogueRow> find(Sql sql, String id) {
    return sql.first("SELECT * FROM documents WHERE id = ?", CatalogueRow::from, id);
  }

  static CatalogueRow from(Row row) throws SQLException {
    return new CatalogueRow(
        row.number("n"),
        row.text("id"),
        row.text("arrival"),
        row.optionalText("parent"),
        row.flag("in_force"),
        row.integer("revision"),
        row.coded("verdict", Verdict.class),
        row.flag("fields_only"),
        row.text("task"),
        row.coded("channel", Channel.class),
        row.time("received_at"),
        row.time("dated"),
        row.optionalText("sha256"),
        row.optionalText("media_type"),
        row.optionalText("host"),
        row.optionalText("sender"),
        row.optionalText("thread"),
        row.text("source"),
        row.optionalText("shown_sender"),
        row.optionalText("name"),
        row.optionalText("title"),
        row.optionalText("tool"));
  }
}
