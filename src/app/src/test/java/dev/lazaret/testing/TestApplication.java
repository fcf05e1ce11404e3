package dev.lazaret.testing;

import dev.lazaret.app.Application;
import dev.lazaret.audit.AuditEntry;
import dev.lazaret.audit.AuditQuery;
import dev.lazaret.document.Document;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import java.util.List;

/** Opens an application with real sandboxes, and reads what it has recorded. */
public final class TestApplication {
  private TestApplication() {}

  public static Application open(Settings settings, String clamd, HostPort... allowed) {
    return new Application(
        settings,
        new Application.Options(
            SandboxFactory.Kind.GVISOR,
            SandboxFactory.Usage.SERVICE,
            clamd,
            List.of(allowed),
            step -> {}));
  }

  public static List<AuditEntry> events(Store store, String type) {
    return store.audit().list(AuditQuery.ALL.ofTypes(List.of(type)));
  }

  /** The documents whose name starts so, in the order of their recording. */
  public static List<Document> recorded(Store store, String name) {
    return events(store, "document.verdict").stream()
        .map(event -> store.documents().forListener(event.document(), 1).orElseThrow())
        .filter(document -> document.source().name().startsWith(name))
        .toList();
  }
}
