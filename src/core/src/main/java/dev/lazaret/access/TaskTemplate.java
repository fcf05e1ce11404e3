package dev.lazaret.access;

import dev.lazaret.settings.TimeSpan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The widest task that an issuer may create. A request can narrow each part, and gets the
 * template's where it says nothing.
 *
 * @param issuers the accounts that may use it; empty for every issuer
 * @param agents the agents that it is for; empty for any
 * @param ttl the longest life; absent for the settings' default
 * @param recipientHosts the mail domains at which a request may name further recipients
 */
public record TaskTemplate(
    List<String> issuers,
    List<String> agents,
    @Nullable TimeSpan ttl,
    List<String> recipientHosts,
    Boundary boundary) {

  private static final Narrowing WITHIN =
      new Narrowing(
          "The template does not allow the task's %s. Ask for less, or have an operator widen the"
              + " template.");

  public TaskTemplate {
    issuers = Boundary.listed(issuers);
    agents = Boundary.listed(agents);
    recipientHosts = Boundary.hostPatterns(recipientHosts);
    boundary = Objects.requireNonNullElse(boundary, Boundary.NARROWEST);
  }

  /**
   * Fills the request's gaps from the template, and throws {@link AccessDeniedException} if it asks
   * for more than the template allows.
   */
  TaskRequest fit(TaskRequest request, TimeSpan defaultTtl) {
    TimeSpan longest = Objects.requireNonNullElse(ttl, defaultTtl);
    TimeSpan life = Objects.requireNonNullElse(request.ttl(), longest);
    WITHIN.require(agents.isEmpty() || agents.contains(request.agent()), "agent");
    WITHIN.require(life.duration().compareTo(longest.duration()) <= 0, "ttl");
    Boundary asked = request.boundary();
    WITHIN.require(asked.hosts().stream().allMatch(boundary::allowsHost), "hosts");
    WITHIN.require(asked.tools().stream().allMatch(boundary::allowsTool), "tools");
    WITHIN.require(asked.recipients().stream().allMatch(this::allowsRecipient), "recipients");
    String profile = asked.profile() == null ? boundary.profile() : asked.profile();
    WITHIN.require(
        !boundary.fieldsOnly() || Objects.equals(profile, boundary.profile()), "profile");
    Map<String, String> bindings = new HashMap<>(boundary.bindings());
    bindings.putAll(asked.bindings());
    WITHIN.require(bindings.entrySet().containsAll(boundary.bindings().entrySet()), "bindings");
    return new TaskRequest(
        request.principal(),
        request.agent(),
        request.purpose(),
        life,
        new Boundary(
            asked.hosts().isEmpty() ? boundary.hosts() : asked.hosts(),
            Narrowing.both(boundary.urls(), asked.urls()),
            Narrowing.both(boundary.confidentialTerms(), asked.confidentialTerms()),
            boundary.strict() || asked.strict(),
            WITHIN.mail(asked.mail(), boundary.mail()),
            boundary.fieldsOnly() || asked.fieldsOnly(),
            profile,
            WITHIN.atMost(asked.requests(), boundary.requests(), "budget of requests"),
            WITHIN.atMost(asked.bytes(), boundary.bytes(), "budget of bytes"),
            boundary.noCollapsed() || asked.noCollapsed(),
            asked.tools().isEmpty() ? boundary.tools() : asked.tools(),
            bindings,
            asked.recipients().isEmpty() ? boundary.recipients() : asked.recipients(),
            Narrowing.both(boundary.protectedTexts(), asked.protectedTexts())));
  }

  private boolean allowsRecipient(String address) {
    return boundary.allowsRecipient(address)
        || Boundary.covers(recipientHosts, address.substring(address.lastIndexOf('@') + 1));
  }
}
