package dev.lazaret.gateway.policy;

import java.util.List;
import java.util.regex.Pattern;

/**
 * One reason why a call may not simply run.
 *
 * @param rule a short code, for the agent and the log
 * @param message our own words, which quote no value and no document
 * @param documents those that the refused value came from
 */
public record Objection(Otherwise outcome, String rule, String message, List<String> documents) {
  public static final Objection SWITCHED_OFF =
      deny("switched-off", "An operator has switched this tool off.");
  public static final Objection BUDGET_SPENT =
      deny("budget-spent", "This task's budget of requests is spent. Ask for a new task.");

  /** Rules that an honest agent meets by mistake or by bad luck. Their denials raise no alert. */
  private static final Pattern ORDINARY =
      Pattern.compile(
          "(arguments|limit|approval)\\b.*|switched-off|budget-spent|task-ended|in-progress"
              + "|unavailable|withheld|policy-mismatch");

  public static Objection unbound(String binding) {
    return deny(
        "bind",
        "This tool needs a task that is bound to a value of '%s'. Create it with --bind %1$s=VALUE."
            .formatted(binding));
  }

  public static Objection deny(String rule, String message) {
    return new Objection(Otherwise.DENY, rule, message, List.of());
  }

  public static Objection hold(String rule, String message) {
    return new Objection(Otherwise.APPROVE, rule, message, List.of());
  }

  public Objection from(List<String> sources) {
    return new Objection(outcome, rule, message, List.copyOf(sources));
  }

  public boolean denies() {
    return outcome == Otherwise.DENY;
  }

  /** Whether the attempt itself should alert an operator. */
  public boolean forbidden() {
    return denies() && !ORDINARY.matcher(rule).matches();
  }
}
