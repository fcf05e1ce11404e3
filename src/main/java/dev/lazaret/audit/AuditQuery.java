package dev.lazaret.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which events to read. Start with {@link #ALL}; each part that is given narrows it. */
public record AuditQuery(
    @Nullable String task,
    @Nullable String document,
    @Nullable String sha256,
    List<String> types,
    @Nullable Instant since,
    @Nullable Instant until) {

  public static final AuditQuery ALL = new AuditQuery(null, null, null, List.of(), null, null);

  public AuditQuery ofTask(@Nullable String id) {
    return new AuditQuery(id, document, sha256, types, since, until);
  }

  public AuditQuery ofDocument(String id) {
    return new AuditQuery(task, id, sha256, types, since, until);
  }

  public AuditQuery ofDigest(String digest) {
    return new AuditQuery(task, document, digest, types, since, until);
  }

  public AuditQuery ofTypes(List<String> wanted) {
    return new AuditQuery(task, document, sha256, wanted, since, until);
  }

  /** From the first time, and before the second. */
  public AuditQuery between(@Nullable Instant from, @Nullable Instant before) {
    return new AuditQuery(task, document, sha256, types, from, before);
  }
}
