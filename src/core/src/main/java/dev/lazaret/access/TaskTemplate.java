package dev.lazaret.access;

import dev.lazaret.settings.TimeSpan;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The widest task that an issuer may create. A request can narrow each part, and gets the
 * template's where it says nothing.
 *
 * @param issuers the accounts that may use it; empty for every issuer
 * @param agents the agents that it is for; empty for any
 * @param ttl the longest life; absent for the settings' default
 */
public record TaskTemplate(
    List<String> issuers, List<String> agents, @Nullable TimeSpan ttl, Boundary boundary) {

  public TaskTemplate {
    issuers = Boundary.listed(issuers);
    agents = Boundary.listed(agents);
    boundary = Objects.requireNonNullElse(boundary, Boundary.NARROWEST);
  }

  /**
   * Fills the request's gaps from the template, and throws {@link AccessDeniedException} if it asks
   * for more than the template allows.
   */
  TaskRequest fit(TaskRequest request, TimeSpan defaultTtl) {
    TimeSpan longest = Objects.requireNonNullElse(ttl, defaultTtl);
    TimeSpan life = Objects.requireNonNullElse(request.ttl(), longest);
    require(agents.isEmpty() || agents.contains(request.agent()), "agent");
    require(life.duration().compareTo(longest.duration()) <= 0, "ttl");
    Boundary asked = request.boundary();
    require(asked.hosts().stream().allMatch(boundary::allowsHost), "hosts");
    String profile = asked.profile() == null ? boundary.profile() : asked.profile();
    require(!boundary.fieldsOnly() || Objects.equals(profile, boundary.profile()), "profile");
    return new TaskRequest(
        request.principal(),
        request.agent(),
        request.purpose(),
        life,
        new Boundary(
            asked.hosts().isEmpty() ? boundary.hosts() : asked.hosts(),
            both(boundary.urls(), asked.urls()),
            both(boundary.confidentialTerms(), asked.confidentialTerms()),
            boundary.strict() || asked.strict(),
            fit(asked.mail(), boundary.mail()),
            boundary.fieldsOnly() || asked.fieldsOnly(),
            profile,
            atMost(asked.requests(), boundary.requests(), "budget of requests"),
            atMost(asked.bytes(), boundary.bytes(), "budget of bytes"),
            boundary.noCollapsed() || asked.noCollapsed()));
  }

  private static @Nullable MailScope fit(@Nullable MailScope asked, @Nullable MailScope widest) {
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

  private static List<String> among(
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

  private static <T extends Comparable<T>> @Nullable T atMost(
      @Nullable T asked, @Nullable T most, String part) {
    require(asked == null || most == null || asked.compareTo(most) <= 0, part);
    return asked == null ? most : asked;
  }

  private static List<String> both(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static void require(boolean within, String part) {
    if (!within) {
      throw beyond(part);
    }
  }

  private static AccessDeniedException beyond(String part) {
    return new AccessDeniedException(
        "The template does not allow the task's "
            + part
            + ". Ask for less, or have an operator widen the template.");
  }
}
