package dev.lazaret.gateway.policy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** What the store knows of a task. No text that the agent writes can change an answer. */
public interface TaskFacts {
  /** Whether this is exactly a supplier's IBAN, in upper case and without spaces. */
  boolean isSupplierIban(String iban);

  /** Whether the tool gave the task this value in a structured result. */
  boolean gave(String tool, JsonNode value);

  Standing standing(String value);

  /** The documents that showed the value, or a part of it that is not on record. */
  List<String> documentsShowing(String value);

  /** The documents that ask to change payment details to an account in this value. */
  List<String> paymentChangesIn(String value);

  /**
   * Why the task may not send to these recipients without an approval.
   *
   * @param recipients empty if they are not known
   */
  List<Objection> objectionsToSending(List<String> recipients);

  /** How far a value can be trusted. */
  enum Standing {
    /** It is on record, or came from a company tool's own data and from no stranger. */
    INTERNAL,
    /** Outside content showed it. */
    EXTERNAL,
    /** It was seen nowhere, which proves nothing: it may have been encoded. */
    UNKNOWN
  }
}
