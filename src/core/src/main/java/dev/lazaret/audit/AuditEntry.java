package dev.lazaret.audit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.json.Json;
import dev.lazaret.store.sql.Row;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event as the log holds it; {@code schemas/audit-event.schema.json} describes it. After a purge
 * it has no source, notes or salt.
 *
 * @param sealed the digest of the source, the notes and the salt
 * @param hash the digest of all else
 */
public record AuditEntry(
    String chain,
    long seq,
    Instant time,
    String type,
    String principal,
    String agent,
    String task,
    String policy,
    String result,
    @Nullable String document,
    @Nullable String sha256,
    Map<String, Object> details,
    @Nullable String source,
    @Nullable Map<String, String> notes,
    @Nullable String salt,
    String sealed,
    String previous,
    String hash) {

  /** Reads a row of the table of events. */
  public static AuditEntry from(Row row) throws SQLException {
    try {
      ObjectNode entry = Json.MAPPER.readValue(row.text("body"), ObjectNode.class);
      String purgeable = row.optionalText("purgeable");
      if (purgeable != null) {
        entry.setAll(Json.MAPPER.readValue(purgeable, ObjectNode.class));
      }
      return Json.MAPPER.treeToValue(entry.put("hash", row.text("hash")), AuditEntry.class);
    } catch (JsonProcessingException e) {
      throw new UnavailableException(
          "An audit event is damaged. 'lazaret audit verify' names it.", e);
    }
  }
}
