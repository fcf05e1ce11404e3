package dev.lazaret.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.SubtaskRequest;
import dev.lazaret.document.Document;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.gateway.OfferedTool;
import dev.lazaret.gateway.ledger.Decision;
import dev.lazaret.injection.ScanResult;
import dev.lazaret.replies.CheckedReply;
import dev.lazaret.search.SearchResult;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/**
 * The operations that one task can ask for, in this process or from a running service. A refused
 * request throws a {@link dev.lazaret.http.Problem}, while a refused document is returned with its
 * reason.
 */
public interface AgentApi {
  TaskScope scope() throws IOException;

  Document submit(String name, InputStream content, IngestOptions options) throws IOException;

  Document fetch(String url, IngestOptions options) throws IOException;

  Document read(String id) throws IOException;

  SearchResult search(String id, String query, int limit) throws IOException;

  Document extractFields(String id, IngestOptions options) throws IOException;

  DocumentListing list(DocumentListing.Query query) throws IOException;

  ScanResult scan(String text) throws IOException;

  CheckedReply verify(String reply) throws IOException;

  NewTask createChild(SubtaskRequest request) throws IOException;

  /**
   * Records in the audit log that the caller was refused something. A remote client records
   * nothing.
   */
  default void refused(String cause) {}

  /** The gateway's tools that the task can call now. */
  List<OfferedTool> tools() throws IOException;

  /** A refused call is returned as a decision. */
  Decision callTool(String tool, ObjectNode arguments) throws IOException;

  /** The tool that sends mail, if the task may. */
  Optional<OfferedTool> mailTool() throws IOException;

  /** A refused mail is returned as a decision. */
  Decision sendMail(ObjectNode request) throws IOException;
}
