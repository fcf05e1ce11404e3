package dev.lazaret.document;

/** Who a document was read for. It comes from a token or the local user, never from an argument. */
public record Context(String principal, String agent, String task) {
  /** The task of everything that runs without a token. */
  public static final String LOCAL_TASK = "local";

  /** The context of this process's user, working through the named interface, such as "cli". */
  public static Context local(String agent) {
    return new Context(System.getProperty("user.name"), agent, LOCAL_TASK);
  }
}
