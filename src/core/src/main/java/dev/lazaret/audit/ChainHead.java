package dev.lazaret.audit;

import dev.lazaret.store.sql.Row;
import dev.lazaret.store.sql.Sql;
import java.sql.SQLException;
import java.util.List;

/** A chain's number of events, and the hash of the last. */
public record ChainHead(String chain, long length, String hash) {
  static ChainHead from(Row row) throws SQLException {
    return new ChainHead(row.text("id"), row.number("length"), row.text("head"));
  }

  static List<ChainHead> all(Sql sql) {
    return sql.list("SELECT * FROM audit_chains ORDER BY id", ChainHead::from);
  }
}
