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
    principal = Names.required("principal", principal, 200);
    agent = Names.required("agent", agent, 200);
    purpose = Names.required("purpose", purpose, 1_000);
    boundary = Objects.requireNonNullElse(boundary, Boundary.NARROWEST);
  }
}
