package dev.lazaret.api;

import dev.lazaret.document.Document;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.injection.ScanResult;
import java.io.IOException;
import java.io.InputStream;

/**
 * What one task can ask for, here or from a running service. A refusal of the request itself is a
 * {@link dev.lazaret.http.Problem}; a refused document is a document with a reason.
 */
public interface AgentApi {
  TaskScope scope() throws IOException;

  Document submit(String name, InputStream content, IngestOptions options) throws IOException;

  Document fetch(String url, IngestOptions options) throws IOException;

  Document read(String id) throws IOException;

  Document extractFields(String id, IngestOptions options) throws IOException;

  DocumentListing list(DocumentListing.Query query) throws IOException;

  ScanResult scan(String text) throws IOException;

  /** Hears that the caller was refused something, for the audit log where this desk has one. */
  default void refused(String cause) {}
}
