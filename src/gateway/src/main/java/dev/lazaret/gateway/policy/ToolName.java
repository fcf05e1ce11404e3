package dev.lazaret.gateway.policy;

import java.util.Optional;

/** A tool of a server. A server's name holds neither a dot nor two underscores in a row. */
public record ToolName(String server, String tool) {
  /** Reads {@code SERVER.TOOL}. */
  public static Optional<ToolName> parse(String text) {
    return split(text, ".");
  }

  /** Reads {@code SERVER__TOOL}. */
  public static Optional<ToolName> parseMcp(String text) {
    return split(text, "__");
  }

  private static Optional<ToolName> split(String text, String separator) {
    int at = text.indexOf(separator);
    return at < 1
        ? Optional.empty()
        : Optional.of(new ToolName(text.substring(0, at), text.substring(at + separator.length())));
  }

  public String mcp() {
    return server + "__" + tool;
  }

  @Override
  public String toString() {
    return server + "." + tool;
  }
}
