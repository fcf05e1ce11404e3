package dev.lazaret.access;

import dev.lazaret.settings.TimeSpan;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an operator or an issuer asks for.
 *
 * @param principal the person whom the agent works for
 * @param ttl absent for the template's, or else the settings'
 */
public record TaskRequest(
    String principal, String agent, String purpose, @Nullable TimeSpan ttl, Boundary boundary) {

  public TaskRequest {
    principal = CanonicalNames.required("principal", principal, 200);
    agent = CanonicalNames.required("agent", agent, 200);
    purpose = CanonicalNames.required("purpose", purpose, 1_000);
    boundary = Objects.requireNonNullElse(boundary, Boundary.NARROWEST);
  }
}
