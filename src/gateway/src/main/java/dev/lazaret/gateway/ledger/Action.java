package dev.lazaret.gateway.ledger;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Task;
import dev.lazaret.gateway.policy.CallLimits;
import dev.lazaret.gateway.policy.Effect;
import dev.lazaret.gateway.policy.Objection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that an agent wants done, with what the policy made of it.
 *
 * @param tool {@code SERVER.TOOL}, {@link #MAIL} or {@link #FETCH}
 * @param effect absent for a tool that does not exist
 * @param arguments exactly what will be done; an approval and a repeat are bound to their hash
 * @param marks passages of the arguments that an approver should look at
 */
public record Action(
    Task task,
    String tool,
    @Nullable Effect effect,
    ObjectNode arguments,
    CallLimits limits,
    List<Objection> objections,
    List<ValueSource> sources,
    List<TextMark> marks) {
  public static final String MAIL = "mail";
  public static final String FETCH = "fetch";

  /** An action that is refused before its arguments are looked at. */
  public static Action refused(
      Task task, String tool, @Nullable Effect effect, ObjectNode arguments, Objection why) {
    return new Action(
        task, tool, effect, arguments, CallLimits.NONE, List.of(why), List.of(), List.of());
  }

  boolean actsOnce() {
    return effect != Effect.READ;
  }

  /** A fetch was charged to the budget before it came here. */
  boolean charged() {
    return !tool.equals(FETCH);
  }
}
