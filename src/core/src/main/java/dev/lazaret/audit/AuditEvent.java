package dev.lazaret.audit;

import dev.lazaret.document.Context;
import dev.lazaret.wire.Coded;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something to log. Start with {@link #of}:
 *
 * <pre>AuditEvent.of("egress.blocked", context, "private-address").source(url).with("port", 22)
 * </pre>
 *
 * Details stay for ever, so they hold only our own codes and numbers. What somebody else wrote goes
 * in the source or a note, which can be purged. Content goes in neither.
 *
 * @param result what came of it, as a short code
 * @param policy the version of what decided; the digest of the settings if it is absent
 */
public record AuditEvent(
    String type,
    Context context,
    String result,
    @Nullable String policy,
    @Nullable String source,
    @Nullable String document,
    @Nullable String sha256,
    Map<String, Object> details,
    Map<String, String> notes) {

  /** This length fits any real name or path, and keeps a sender from filling the log. */
  private static final int MAX_TEXT = 1_000;

  private static final Pattern URL_START = Pattern.compile("\\s*[A-Za-z][A-Za-z0-9+.-]*:");
  private static final Pattern QUERY = Pattern.compile("[?#;].*", Pattern.DOTALL);
  private static final Pattern USER = Pattern.compile("(?<=//)[^/]*@");

  public static AuditEvent of(String type, Context context, String result) {
    return new AuditEvent(type, context, result, null, null, null, null, Map.of(), Map.of());
  }

  /** Returns the context of something that the store does on its own, such as expiring evidence. */
  public static Context byStore(String task) {
    return new Context("lazaret", "store", task);
  }

  public AuditEvent policy(String version) {
    return new AuditEvent(type, context, result, version, source, document, sha256, details, notes);
  }

  /** Names a file, mailbox or URL. A URL loses its user, parameters, query and fragment. */
  public AuditEvent source(@Nullable String name) {
    String kept = name == null ? null : capped(withoutQuery(name));
    return new AuditEvent(type, context, result, policy, kept, document, sha256, details, notes);
  }

  public AuditEvent about(String id, @Nullable String digest) {
    return new AuditEvent(type, context, result, policy, source, id, digest, details, notes);
  }

  /** Adds a detail, unless the value is absent. */
  public AuditEvent with(String key, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    var more = new LinkedHashMap<>(details);
    more.put(key, value instanceof Coded coded ? coded.code() : value);
    return new AuditEvent(type, context, result, policy, source, document, sha256, more, notes);
  }

  /** Adds words that a purge can remove, unless they are absent. */
  public AuditEvent note(String key, @Nullable String words) {
    if (words == null) {
      return this;
    }
    var more = new LinkedHashMap<>(notes);
    more.put(key, capped(words));
    return new AuditEvent(type, context, result, policy, source, document, sha256, details, more);
  }

  /** A URL as it may be logged. A file's name, such as "Order #12.pdf", stays whole. */
  public static String withoutQuery(String name) {
    if (!URL_START.matcher(name).lookingAt() && !(name.contains("?") && name.contains("="))) {
      return name;
    }
    return QUERY.matcher(USER.matcher(name).replaceFirst("")).replaceFirst("");
  }

  private static String capped(String text) {
    int[] points =
        text.codePoints()
            .limit(MAX_TEXT)
            // Half of a surrogate pair has no canonical bytes.
            .map(point -> Character.getType(point) == Character.SURROGATE ? 0xFFFD : point)
            .toArray();
    return new String(points, 0, points.length);
  }
}
