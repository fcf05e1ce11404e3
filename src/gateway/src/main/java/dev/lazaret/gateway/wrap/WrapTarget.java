package dev.lazaret.gateway.wrap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lazaret.egress.EgressException;
import dev.lazaret.egress.WebAddress;
import dev.lazaret.error.UsageException;
import dev.lazaret.gateway.client.CredentialMask;
import dev.lazaret.gateway.client.JsonRpc;
import dev.lazaret.gateway.client.ServerAccess;
import dev.lazaret.json.Json;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.TimeSpan;
import dev.lazaret.store.keys.Secrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The server that a command line names.
 *
 * @param words a command, or one URL
 * @param headers for each header, the variable that holds its value
 * @param allowed the capabilities of the client that the server may use beside roots
 */
public record WrapTarget(
    List<String> words,
    Map<String, String> environment,
    Map<String, String> headers,
    TimeSpan timeout,
    Set<String> allowed) {

  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)token|secret|passw|credential|api.?key|(^|[_-])(key|pat|pass|auth|authorization)$");

  /** Shorter values, such as "false", are settings about a secret rather than one. */
  private static final int SHORTEST_SECRET = 8;

  private static final Pattern PASSWORD_IN_URL = Pattern.compile("://[^/:@\\s]*:([^/@\\s]{8,})@");
  private static final Pattern ASSIGNMENT = Pattern.compile("([\\w-]+)[=:] *([^&]+)");

  public WrapTarget {
    if (words.isEmpty()) {
      throw new UsageException("Name the server: lazaret mcp --wrap -- COMMAND…, or --wrap URL.");
    }
    if (isUrl(words) ? words.size() > 1 : !headers.isEmpty()) {
      throw new UsageException("A URL takes no arguments, and a command takes no --header.");
    }
  }

  private static boolean isUrl(List<String> words) {
    return words.get(0).matches("(?i)https?://.*");
  }

  /** A name that stays the same for the same command, whatever credential it is given. */
  public String name() {
    var mask = new CredentialMask();
    teach(mask);
    List<String> identity = words.stream().map(WrapTarget::absolute).map(mask::apply).toList();
    return "wrap-" + Secrets.sha256(Json.write(identity)).substring(0, 12);
  }

  /** Two folders can each have a server.py of their own. */
  private static String absolute(String word) {
    return Files.isRegularFile(Path.of(word))
        ? Path.of(word).toAbsolutePath().normalize().toString()
        : word;
  }

  /** A server on this machine is reached without --allow-address, since its user typed it. */
  public Optional<HostPort> localAddress() {
    try {
      return Optional.of(WebAddress.parse(words.get(0)))
          .filter(url -> isUrl(words) && url.isLoopback())
          .map(WebAddress::origin);
    } catch (EgressException notUrl) {
      return Optional.empty();
    }
  }

  ServerAccess access() {
    Map<String, JsonNode> env = new LinkedHashMap<>();
    environment.forEach((name, value) -> env.put(name, TextNode.valueOf(value)));
    Map<String, JsonNode> secrets = new LinkedHashMap<>();
    headers.forEach((name, variable) -> secrets.put(name, JsonRpc.object().put("env", variable)));
    return new ServerAccess(
        isUrl(words) ? List.of() : words,
        null,
        isUrl(words) ? Map.of() : env,
        isUrl(words) ? words.get(0) : null,
        secrets,
        null,
        null,
        timeout,
        ServerAccess.Breaker.DEFAULT,
        Map.of());
  }

  /** Nothing says which variables and arguments are credentials, so their names decide. */
  void teach(CredentialMask mask) {
    environment.forEach((name, value) -> teach(mask, name, value));
    String before = "";
    for (String word : words) {
      teach(mask, before.startsWith("-") ? before : "", word);
      for (String part : word.split("[?&]", -1)) {
        Matcher pair = ASSIGNMENT.matcher(part);
        if (pair.matches()) {
          teach(mask, pair.group(1), pair.group(2));
        }
      }
      before = word.contains("=") ? "" : word;
    }
  }

  private static void teach(CredentialMask mask, String name, String value) {
    PASSWORD_IN_URL.matcher(value).results().forEach(found -> mask.add(found.group(1)));
    if (SECRET_NAME.matcher(name).find()
        && value.length() >= SHORTEST_SECRET
        && !value.startsWith("-")
        && !(value.startsWith("/") && Files.exists(Path.of(value)))) {
      mask.add(value);
    }
  }
}
