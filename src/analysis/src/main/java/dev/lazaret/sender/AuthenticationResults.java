package dev.lazaret.sender;

import dev.lazaret.document.Mail;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the operator's own server wrote in Authentication-Results headers (RFC 8601). */
record AuthenticationResults(List<Check> checks) {
  static final AuthenticationResults NONE = new AuthenticationResults(List.of());

  private static final Set<String> METHODS = Set.of("spf", "dkim", "dmarc");
  private static final Set<String> RESULTS =
      Set.of("pass", "fail", "softfail", "neutral", "none", "policy", "temperror", "permerror");

  /** One method's result, with properties such as {@code header.d}. */
  record Check(String method, String result, Map<String, String> properties) {
    boolean passed(String wanted) {
      return method.equals(wanted) && result.equals("pass");
    }

    String domain(String property) {
      return Domains.ofAddress(properties.getOrDefault(property, ""));
    }
  }

  /**
   * Servers prepend, so only the server's topmost header is surely its own. The next ones may be
   * its own or the sender's: they can add a failure, and nothing else.
   */
  static AuthenticationResults read(List<String> headers, SenderSettings.Server server) {
    var checks = new ArrayList<Check>();
    boolean started = false;
    for (String header : headers) {
      List<List<String>> parts = parts(header);
      String id = parts.get(0).isEmpty() ? "" : parts.get(0).get(0);
      if (server.microsoft365()) {
        // Its header has no id, so that only its position tells it from a forged one.
        boolean own = id.contains("=") || id.equals("mx.microsoft.com");
        return own ? new AuthenticationResults(checks(parts)) : NONE;
      }
      if (id.equalsIgnoreCase(server.authservId())) {
        boolean topmost = !started;
        started = true;
        Set<String> reported = checks.stream().map(Check::method).collect(Collectors.toSet());
        checks(parts).stream()
            .filter(
                check ->
                    topmost || (isFailure(check.result()) && !reported.contains(check.method())))
            .forEach(checks::add);
      } else if (started) {
        break;
      }
    }
    return new AuthenticationResults(checks);
  }

  static boolean isFailure(String result) {
    return result.equals("fail") || result.equals("softfail");
  }

  Mail.Authentication summary() {
    return new Mail.Authentication(result("spf"), result("dkim"), result("dmarc"));
  }

  /** Whether the server's checks vouch for this From domain, as DMARC aligns them. */
  boolean vouchesFor(String domain) {
    if (result("dmarc").equals("fail")) {
      return false;
    }
    return checks.stream()
        .anyMatch(
            check ->
                (check.passed("dmarc") && check.domain("header.from").equals(domain))
                    || (check.passed("dkim") && Domains.related(check.domain("header.d"), domain))
                    || (check.passed("dkim") && Domains.related(check.domain("header.i"), domain))
                    || (check.passed("spf")
                        && Domains.related(check.domain("smtp.mailfrom"), domain)));
  }

  /** One good signature is enough. SPF's result for the envelope counts before that for HELO. */
  private String result(String method) {
    List<Check> own = checks.stream().filter(check -> check.method().equals(method)).toList();
    return own.stream()
        .filter(check -> check.passed("dkim") || check.properties().containsKey("smtp.mailfrom"))
        .findFirst()
        .or(() -> own.stream().findFirst())
        .map(Check::result)
        .orElse("unknown");
  }

  private static List<Check> checks(List<List<String>> parts) {
    var checks = new ArrayList<Check>();
    for (List<String> words : parts) {
      String[] first = (words.isEmpty() ? "" : words.get(0)).split("=", 2);
      String method = first[0].split("/", 2)[0];
      if (first.length == 2 && METHODS.contains(method) && RESULTS.contains(first[1])) {
        var properties = new HashMap<String, String>();
        for (String word : words) {
          String[] pair = word.split("=", 2);
          properties.putIfAbsent(pair[0], pair[pair.length - 1]);
        }
        checks.add(new Check(method, first[1], properties));
      }
    }
    return checks;
  }

  /**
   * The words between semicolons. Comments and quoted strings repeat what the sender chose, so
   * nothing in them starts a word or a part.
   */
  private static List<List<String>> parts(String header) {
    var plain = new StringBuilder();
    int depth = 0;
    boolean quoted = false;
    for (int at = 0; at < header.length(); at++) {
      char c = header.charAt(at);
      if (c == '\\' && (quoted || depth > 0)) {
        at++;
      } else if (c == '"' && depth == 0) {
        quoted = !quoted;
      } else if (quoted) {
        plain.append(c == ';' || c == '=' || Character.isWhitespace(c) ? '_' : c);
      } else if (c == '(' || (c == ')' && depth > 0)) {
        depth += c == '(' ? 1 : -1;
        plain.append(' ');
      } else if (depth == 0) {
        plain.append(c);
      }
    }
    String tight =
        plain
            .toString()
            .toLowerCase(Locale.ROOT)
            .replaceAll("\\s+", " ")
            .replaceAll(" ?([=/]) ?", "$1");
    var parts = new ArrayList<List<String>>();
    for (String part : tight.split(";", -1)) {
      parts.add(part.isBlank() ? List.of() : List.of(part.strip().split(" ")));
    }
    return parts;
  }
}
