package dev.lazaret.settings;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.lazaret.error.UsageException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host, in lower case and without brackets or a final dot, and a port. */
public record HostPort(String host, int port) {
  private static final Pattern FORM =
      Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+\\]):(\\d{1,5})");

  public HostPort {
    host = host.toLowerCase(Locale.ROOT).replaceAll("^\\[|\\]$|\\.$", "");
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static HostPort parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    if (port < 1 || port > 65_535) {
      throw new UsageException(
          "'"
              + text
              + "' is not HOST:PORT. Write it like intranet.example.com:8443 or [::1]:8080.");
    }
    return new HostPort(parts.group(1), port);
  }

  @JsonValue
  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
