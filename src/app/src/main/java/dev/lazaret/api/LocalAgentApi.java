package dev.lazaret.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.SubtaskRequest;
import dev.lazaret.access.Task;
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
import java.util.function.Supplier;

/**
 * Serves one task in this process. The token is checked for each call, so revoking it takes effect
 * at once.
 */
public record LocalAgentApi(AgentService agents, Supplier<Task> task) implements AgentApi {
  @Override
  public TaskScope scope() {
    return agents.describe(task.get());
  }

  @Override
  public Document submit(String name, InputStream content, IngestOptions options)
      throws IOException {
    return agents.submit(
        task.get(), new AgentService.Upload(name, null, 0, content), options, null);
  }

  @Override
  public Document fetch(String url, IngestOptions options) throws IOException {
    return agents.fetch(task.get(), url, options, null);
  }

  @Override
  public Document read(String id) throws IOException {
    return agents.read(task.get(), id);
  }

  @Override
  public SearchResult search(String id, String query, int limit) throws IOException {
    return agents.search(task.get(), id, query, limit);
  }

  @Override
  public Document extractFields(String id, IngestOptions options) throws IOException {
    return agents.extractFields(task.get(), id, options);
  }

  @Override
  public DocumentListing list(DocumentListing.Query query) {
    return agents.list(task.get(), query);
  }

  @Override
  public ScanResult scan(String text) throws IOException {
    return agents.scan(task.get(), text);
  }

  @Override
  public CheckedReply verify(String reply) throws IOException {
    return agents.verify(task.get(), reply);
  }

  @Override
  public NewTask createChild(SubtaskRequest request) {
    return agents.createChild(task.get(), request);
  }

  @Override
  public void refused(String cause) {
    agents.refused(task.get(), cause);
  }

  @Override
  public List<OfferedTool> tools() {
    return agents.tools(task.get());
  }

  @Override
  public Decision callTool(String tool, ObjectNode arguments) throws IOException {
    return agents.callTool(task.get(), tool, arguments);
  }

  @Override
  public Optional<OfferedTool> mailTool() {
    return agents.mailTool(task.get());
  }

  @Override
  public Decision sendMail(ObjectNode request) throws IOException {
    return agents.sendMail(task.get(), request);
  }
}
