package dev.lazaret.store;

import dev.lazaret.document.Document;
import dev.lazaret.document.Evidence;
import java.util.List;

/**
 * A stored document with its evidence, and the same for each attachment. The arrival has no bytes.
 */
public record StoredEvidence(
    StoredArrival stored, Document document, Evidence evidence, List<StoredEvidence> attachments) {}
