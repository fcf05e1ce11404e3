package dev.lazaret.access;

import dev.lazaret.error.UsageException;
import dev.lazaret.settings.TimeSpan;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a task asks for its child. The agent writes it, so nothing in it may widen the boundary.
 *
 * @param principal if given, it must be the parent's
 * @param agent a name for the child, which the log shows after the parent's
 * @param ttl absent for the rest of the parent's life
 * @param documents the ids of documents that the parent hands to the child
 */
public record SubtaskRequest(
    @Nullable String principal,
    @Nullable String agent,
    String purpose,
    @Nullable TimeSpan ttl,
    @Nullable Parts boundary,
    List<String> documents) {

  private static final int MAX_DOCUMENTS = 100;

  private static final Narrowing WITHIN =
      new Narrowing(
          "A sub-task cannot have more than its parent, and this one's %s would. Ask for less.");

  /**
   * The keys of a {@link Boundary}. Tools must be named. Any other part that is absent is the
   * parent's, and an empty list gives none.
   */
  public record Parts(
      @Nullable List<String> hosts,
      @Nullable List<String> urls,
      @Nullable List<String> confidentialTerms,
      @Nullable Boolean strict,
      @Nullable MailParts mail,
      @Nullable Boolean fieldsOnly,
      @Nullable String profile,
      @Nullable Long requests,
      @Nullable Long bytes,
      @Nullable Boolean noCollapsed,
      @Nullable List<String> tools,
      @Nullable Map<String, String> bindings,
      @Nullable List<String> recipients,
      @Nullable List<String> protectedTexts) {
    private static final Parts ABSENT =
        new Parts(
            null, null, null, null, null, null, null, null, null, null, null, null, null, null);
  }

  /** The keys of a {@link MailScope}. An empty list of mailboxes gives no mail. */
  public record MailParts(
      @Nullable List<String> mailboxes,
      @Nullable List<String> labels,
      @Nullable List<String> threads,
      @Nullable List<String> senders,
      @Nullable Instant since,
      @Nullable Instant until) {}

  public SubtaskRequest {
    purpose = CanonicalNames.required("purpose", purpose, 1_000);
    agent = agent == null ? null : CanonicalNames.required("agent", agent, 50);
    documents = Boundary.listed(documents);
    if (documents.size() > MAX_DOCUMENTS) {
      throw new UsageException("A sub-task can be handed at most " + MAX_DOCUMENTS + " documents.");
    }
  }

  /** Throws {@link AccessDeniedException} if the child would have more than the parent. */
  TaskRequest within(Task parent, Budget left) {
    WITHIN.require(principal == null || principal.equals(parent.principal()), "principal");
    // A child that asks for its parent's own ttl ends with the parent.
    WITHIN.require(
        ttl == null || !parent.createdAt().plus(ttl.duration()).isAfter(parent.expiresAt()), "ttl");
    return new TaskRequest(
        parent.principal(),
        agent == null || agent.equals(parent.agent())
            ? parent.agent()
            : parent.agent() + "/" + agent,
        purpose,
        ttl,
        narrowed(Objects.requireNonNullElse(boundary, Parts.ABSENT), parent.boundary(), left));
  }

  private static Boundary narrowed(Parts asked, Boundary widest, Budget left) {
    List<String> urls = Objects.requireNonNullElse(asked.urls(), widest.urls());
    var child =
        new Boundary(
            Objects.requireNonNullElse(asked.hosts(), widest.hosts()),
            urls,
            Narrowing.both(widest.confidentialTerms(), Boundary.listed(asked.confidentialTerms())),
            restricted(asked.strict(), widest.strict(), "strict"),
            mail(asked.mail(), widest.mail()),
            restricted(asked.fieldsOnly(), widest.fieldsOnly(), "fields_only"),
            asked.profile() == null ? widest.profile() : asked.profile(),
            WITHIN.atMost(asked.requests(), left.requests(), "budget of requests"),
            WITHIN.atMost(asked.bytes(), left.bytes(), "budget of bytes"),
            restricted(asked.noCollapsed(), widest.noCollapsed(), "no_collapsed"),
            Boundary.listed(asked.tools()),
            widest.bindings(),
            Objects.requireNonNullElse(asked.recipients(), widest.recipients()),
            Narrowing.both(widest.protectedTexts(), Boundary.listed(asked.protectedTexts())));
    WITHIN.require(child.hosts().stream().allMatch(widest::allowsHost), "hosts");
    // A registered URL is exempt from the checks on what it carries.
    WITHIN.require(widest.urls().containsAll(child.urls()), "urls");
    WITHIN.require(child.tools().stream().allMatch(widest::allowsTool), "tools");
    WITHIN.require(widest.recipients().containsAll(child.recipients()), "recipients");
    WITHIN.require(
        !widest.fieldsOnly() || Objects.equals(child.profile(), widest.profile()), "profile");
    // A new binding would unlock an argument that the parent cannot fill.
    WITHIN.require(
        asked.bindings() == null
            || asked.bindings().entrySet().stream()
                .allMatch(
                    bound ->
                        widest.bindings().containsKey(bound.getKey())
                            && Objects.equals(
                                widest.bindings().get(bound.getKey()), bound.getValue())),
        "bindings");
    return child;
  }

  private static boolean restricted(@Nullable Boolean asked, boolean parent, String part) {
    WITHIN.require(asked == null || asked || !parent, part);
    return asked == null ? parent : asked;
  }

  private static @Nullable MailScope mail(@Nullable MailParts asked, @Nullable MailScope widest) {
    if (asked == null) {
      return widest;
    }
    List<String> inherited = widest == null ? List.of() : widest.mailboxes();
    List<String> mailboxes = Objects.requireNonNullElse(asked.mailboxes(), inherited);
    if (mailboxes.isEmpty()) {
      return null;
    }
    return WITHIN.mail(
        new MailScope(
            mailboxes,
            Boundary.listed(asked.labels()),
            Boundary.listed(asked.threads()),
            Boundary.listed(asked.senders()),
            asked.since(),
            asked.until()),
        widest);
  }
}
