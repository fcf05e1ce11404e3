package dev.lazaret.access;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the parts of a requested boundary within those of a template or a parent task.
 *
 * @param refusal the message for a request that asks for more, with {@code %s} for the part
 */
record Narrowing(String refusal) {
  @Nullable MailScope mail(@Nullable MailScope asked, @Nullable MailScope widest) {
    if (asked == null) {
      return widest;
    }
    if (widest == null) {
      throw beyond("mail scope");
    }
    Instant since = asked.since() == null ? widest.since() : asked.since();
    require(
        widest.since() == null || (since != null && !since.isBefore(widest.since())), "mail dates");
    return new MailScope(
        among(asked.mailboxes(), widest.mailboxes(), List::of, "mailboxes"),
        among(asked.labels(), widest.labels(), List::of, "labels"),
        among(asked.threads(), widest.threads(), List::of, "threads"),
        among(asked.senders(), widest.senders(), CanonicalNames::patternsOfSender, "senders"),
        since,
        atMost(asked.until(), widest.until(), "mail dates"));
  }

  private List<String> among(
      List<String> asked,
      List<String> allowed,
      Function<String, List<String>> patterns,
      String part) {
    for (String value : asked) {
      require(
          allowed.isEmpty() || patterns.apply(value).stream().anyMatch(allowed::contains), part);
    }
    return asked.isEmpty() ? allowed : asked;
  }

  <T extends Comparable<T>> @Nullable T atMost(@Nullable T asked, @Nullable T most, String part) {
    require(asked == null || most == null || asked.compareTo(most) <= 0, part);
    return asked == null ? most : asked;
  }

  static List<String> both(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  void require(boolean within, String part) {
    if (!within) {
      throw beyond(part);
    }
  }

  private AccessDeniedException beyond(String part) {
    return new AccessDeniedException(refusal.formatted(part));
  }
}
