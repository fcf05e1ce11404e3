package dev.lazaret.store;

import dev.lazaret.wire.Coded;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a value came from, as far as one task's tree has seen it.
 *
 * @param record the operator's record that has exactly this value
 * @param sightings in the documents of the task's tree, newest first
 * @param shownByOutside a document or a tool's prose has it, or it reached a tool from one of those
 * @param fromCompanyTool a company tool gave it as a whole value of a structured result, and no
 *     agent had put it there
 * @param writtenFrom the documents from which an agent took it to write it to a tool. They may be
 *     another task's, so only people may be shown them.
 */
public record ValueOrigin(
    @Nullable RecordKind record,
    List<Sighting> sightings,
    boolean shownByOutside,
    boolean fromCompanyTool,
    List<String> writtenFrom) {

  /** The operator's records. */
  public enum RecordKind implements Coded {
    SUPPLIER_ACCOUNT,
    RECIPIENT,
    /** A supplier's id, name, address or domain. */
    SUPPLIER,
    BINDING,
    /** The address that we send from, or the principal's. */
    OWN
  }

  /** Whether it stands in any document or tool result of the task's tree. */
  public boolean external() {
    return !sightings.isEmpty();
  }

  /** Whether {@code from: record} allows it: a supplier's IBAN, or this task's own recipient. */
  public boolean onRecord() {
    return record == RecordKind.SUPPLIER_ACCOUNT || record == RecordKind.RECIPIENT;
  }

  public List<String> documents() {
    return sightings.stream().map(Sighting::document).distinct().toList();
  }

  public List<Sighting.Seen> seen() {
    return sightings.stream().map(Sighting::where).distinct().sorted().toList();
  }
}
