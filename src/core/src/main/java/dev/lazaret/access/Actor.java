package dev.lazaret.access;

import dev.lazaret.document.Context;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The person or orchestrator who makes a request. The store checks their roles itself.
 *
 * @param entrance such as "cli", "api" or "console"; the log shows it as the agent
 */
public record Actor(String name, String entrance, Set<Role> roles) {
  /** The user of the command line, who holds the home and its key, and so has every role. */
  public static Actor local() {
    return new Actor(System.getProperty("user.name"), "cli", EnumSet.allOf(Role.class));
  }

  public boolean has(Role role) {
    return roles.contains(role);
  }

  /** Throws {@link AccessDeniedException} unless the actor has one of the roles. */
  public void require(Role... any) {
    if (Arrays.stream(any).noneMatch(roles::contains)) {
      throw new AccessDeniedException(
          "This needs the role "
              + Arrays.stream(any).map(Role::code).collect(Collectors.joining(" or "))
              + ". Ask an operator for an account that has it.");
    }
  }

  public Context context() {
    return on(Context.LOCAL_TASK);
  }

  /** The context of something that the actor does to a task, or to one of its documents. */
  public Context on(String task) {
    return new Context(name, entrance, task);
  }
}
