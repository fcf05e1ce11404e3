package dev.lazaret.intake.mail;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.intake.ReadSettings;
import dev.lazaret.pipeline.Handling;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.settings.Limits;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Tries one mailbox. It records no document and moves no progress. */
public final class MailPreview implements AutoCloseable {
  private final Pipeline pipeline;
  private final Store store;
  private final String name;
  private final MailServer server;
  private final Handling handling;

  public MailPreview(
      Settings settings,
      Tunnels tunnels,
      Limits limits,
      Pipeline pipeline,
      Store store,
      String name,
      MailSettings.Account account) {
    this.pipeline = pipeline;
    this.store = store;
    this.name = name;
    Duration timeout = MailSettings.from(settings).timeout().duration();
    server = new MailServer(settings, tunnels, limits, name, account, timeout);
    handling = pipeline.handling(ReadSettings.options(account.read())).retryingOutages();
  }

  /** Signs in, and names the labels that the server has. */
  public List<String> labels() {
    return server.about("*", Imap::labels);
  }

  public int count(String label) {
    return server.about(label, imap -> imap.examine(label)).messages();
  }

  /** Sanitizes the latest messages of some labels, the newest first. */
  public void show(List<String> labels, int most, Consumer<Document> viewer) {
    record Found(Imap.Label label, Imap.Listed message) {}
    List<Found> found = new ArrayList<>();
    for (String each : labels) {
      Imap.Label label = server.about(each, imap -> imap.examine(each));
      server
          .about(each, imap -> imap.newest(label, most))
          .forEach(message -> found.add(new Found(label, message)));
    }
    found.sort(
        Comparator.comparing((Found each) -> each.message().received())
            .thenComparing(each -> each.message().uid())
            .reversed());
    for (Found each : found.subList(0, Math.min(most, found.size()))) {
      server.download(each.label(), each.message().uid()).map(this::examine).ifPresent(viewer);
    }
  }

  private Document examine(Arrival arrival) {
    Document document = pipeline.examine(arrival, handling, null).document();
    store
        .audit()
        .append(
            AuditEvent.of("mail.previewed", Context.local("cli"), document.verdict().code())
                .source(arrival.name())
                .with("mailbox", name));
    return document;
  }

  @Override
  public void close() {
    server.close();
  }
}
