package dev.lazaret.replies;

import dev.lazaret.access.Task;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.error.UsageException;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.replies.CheckedReply.Objection;
import dev.lazaret.replies.CheckedReply.Supported;
import dev.lazaret.replies.CheckedReply.Unsupported;
import dev.lazaret.store.Sighting;
import dev.lazaret.store.Store;
import dev.lazaret.text.Range;
import dev.lazaret.values.FoundValue;
import dev.lazaret.values.ValueFinder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks that each value in a reply stands in something that the task was given, and that the reply
 * leaks nothing. It checks values and not meaning: a true price for the wrong item passes.
 */
public record ReplyCheck(Store store, Neutraliser rules) {
  private static final String NOTE =
      "This checks values, not meaning. A value from the sources can still be used wrongly.";

  /** This is about 50 pages. Each value is looked up in each document. */
  private static final int MAX_CHARACTERS = 200_000;

  private static final int MAX_VALUES = 5_000;
  private static final int MAX_FINDINGS = 20;

  /** Lazaret's own tokens are secrets whatever the rules say. */
  private static final Pattern OWN_TOKEN = Pattern.compile("\\blz[a-z]_[\\w.-]{20,}+");

  /** Checks a reply, and logs the result without its text. */
  public CheckedReply check(Task task, String reply) {
    if (reply.length() > MAX_CHARACTERS) {
      throw tooLong();
    }
    List<Range> secrets = secretsIn(reply, rules);
    List<Range> repeated = ProtectedText.repeatedIn(reply, task.boundary().protectedTexts());
    List<Objection> findings =
        Stream.of(
                objections(Objection.Kind.PROTECTED_TEXT, repeated, reply),
                objections(Objection.Kind.SECRET, secrets, reply),
                objections(Objection.Kind.REMOTE_IMAGE, RemoteImages.in(reply), reply))
            .flatMap(some -> some)
            .toList();
    Collection<FoundValue> values = distinctValues(without(secrets, without(repeated, reply)));
    Map<FoundValue, Sighting> support = store.values().supporting(task, values);
    List<Supported> supported = new ArrayList<>();
    List<Unsupported> unsupported = new ArrayList<>();
    for (FoundValue value : values) {
      Sighting at = support.get(value);
      if (at != null) {
        supported.add(
            new Supported(
                value.text(), value.kind(), at.document(), at.where(), at.tool(), at.location()));
      } else if (!givenByIssuer(task, value)) {
        unsupported.add(new Unsupported(value.text(), value.kind()));
      }
    }
    boolean ok = unsupported.isEmpty() && findings.isEmpty();
    store
        .audit()
        .append(
            AuditEvent.of("reply.checked", task.context(), ok ? "passed" : "failed")
                .policy(rules.digest())
                .with("characters", reply.length())
                .with("supported", supported.size())
                .with("unsupported", unsupported.size())
                .with(
                    "findings", findings.stream().map(one -> one.kind().code()).distinct().toList())
                .with(
                    "documents", supported.stream().map(Supported::document).distinct().toList()));
    return new CheckedReply(ok, unsupported, supported, findings, NOTE);
  }

  private static boolean givenByIssuer(Task task, FoundValue value) {
    return task.boundary().bindings().containsValue(value.text())
        || task.boundary().allowsRecipient(value.text());
  }

  /** Where a text holds a secret that the rules know, or one of Lazaret's tokens. */
  public static List<Range> secretsIn(String text, Neutraliser rules) {
    return Stream.concat(
            rules.secretsIn(text).stream(),
            OWN_TOKEN.matcher(text).results().map(token -> new Range(token.start(), token.end())))
        .distinct()
        .toList();
  }

  private static Collection<FoundValue> distinctValues(String reply) {
    Map<String, FoundValue> values = new LinkedHashMap<>();
    ValueFinder.find(reply).forEach(value -> values.putIfAbsent(value.text(), value));
    if (values.size() > MAX_VALUES) {
      throw tooLong();
    }
    return values.values();
  }

  /** The answer lists values, so it must not find any in what it may not repeat. */
  private static String without(List<Range> ranges, String text) {
    char[] kept = text.toCharArray();
    ranges.forEach(range -> Arrays.fill(kept, range.start(), range.end(), '\n'));
    return new String(kept);
  }

  private static Stream<Objection> objections(Objection.Kind kind, List<Range> at, String reply) {
    String message =
        switch (kind) {
          case PROTECTED_TEXT -> "The reply repeats the task's protected text. Leave that out.";
          case SECRET -> "The reply holds a password, key or token. Leave it out.";
          case REMOTE_IMAGE ->
              "The reply holds a remote image, which can carry data away. Leave it out.";
        };
    return at.stream()
        .limit(MAX_FINDINGS)
        .map(
            range ->
                new Objection(
                    kind,
                    reply.codePointCount(0, range.start()),
                    reply.codePointCount(0, range.end()),
                    message));
  }

  private static UsageException tooLong() {
    return new UsageException(
        "A reply can have %s characters and %s different values. Check it in parts."
            .formatted(MAX_CHARACTERS, MAX_VALUES));
  }
}
