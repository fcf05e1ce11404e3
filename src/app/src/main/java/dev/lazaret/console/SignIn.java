package dev.lazaret.console;

import static j2html.TagCreator.br;
import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;

import dev.lazaret.access.Accounts;
import dev.lazaret.access.Issued;
import dev.lazaret.console.ui.Ui;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import io.github.bucket4j.Bucket;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Starts and ends sessions. */
final class SignIn {
  /** Only a path of the console is followed after signing in. */
  private static final Pattern NEXT = Pattern.compile("/console(/[\\w-][\\w.-]*)+");

  private final SessionGuard guard;
  private final Accounts accounts;

  /**
   * This limits how many failed sign-ins are logged, so that a stranger cannot fill the audit log.
   * It locks nobody out, since a token cannot be guessed.
   */
  private final Bucket loggedFailures =
      Bucket.builder()
          .addLimit(limit -> limit.capacity(30).refillGreedy(30, Duration.ofMinutes(1)))
          .build();

  SignIn(SessionGuard guard) {
    this.guard = guard;
    accounts = guard.store().accounts();
  }

  List<Route> routes() {
    return List.of(
        new Route("GET", ConsoleUrl.ROOT, SessionGuard.withErrorPage(this::start)),
        new Route(
            "GET",
            ConsoleUrl.ROOT + "/sign-in",
            SessionGuard.withErrorPage(
                request -> page(200, Params.ofQuery(request).text("next"), "", null))),
        new Route("POST", ConsoleUrl.ROOT + "/sign-in", SessionGuard.withErrorPage(this::signIn)),
        new Route(
            "POST", ConsoleUrl.ROOT + "/sign-out", SessionGuard.withErrorPage(this::signOut)));
  }

  private Response start(Request request) {
    return guard
        .session(request)
        .flatMap(SignIn::firstSection)
        .map(ConsoleSection::address)
        .orElse(ConsoleUrl.of("sign-in"))
        .redirect();
  }

  private static Optional<ConsoleSection> firstSection(Accounts.Session session) {
    return ConsoleSection.openTo(session.account().at("console")).stream().findFirst();
  }

  private Response signIn(Request request) throws IOException {
    SessionGuard.requireOurPage(request);
    Params sent = Params.ofForm(request);
    String next = sent.text("next");
    String name = sent.text("name");
    String token = sent.text("token").strip();
    Optional<Issued<Accounts.Session>> issued =
        loggedFailures.tryConsume(1) || accounts.authenticate(token).isPresent()
            ? accounts.signIn(name, token)
            : Optional.empty();
    if (issued.isEmpty()) {
      return page(
          403,
          next,
          name,
          "That name and token do not belong to a current account. Check both, or ask an operator for a new token.");
    }
    if (firstSection(issued.get().value()).isEmpty()) {
      accounts.signOut(issued.get().value());
      return page(
          403,
          next,
          name,
          "This account only issues tasks. The console needs the role reviewer, operator, finance or approver.");
    }
    return withCookie(
        (NEXT.matcher(next).matches() ? new ConsoleUrl(next) : ConsoleUrl.of()).redirect(),
        request,
        issued.get().token());
  }

  private Response signOut(Request request) throws IOException {
    Optional<Accounts.Session> session = guard.session(request);
    if (session.isEmpty()) {
      return ConsoleUrl.of("sign-in").redirect();
    }
    SessionGuard.confirm(
        request, session.get(), Params.ofForm(request).optional(ConsoleRequest.CSRF));
    accounts.signOut(session.get());
    return withCookie(ConsoleUrl.of("sign-in").redirect(), request, "; Max-Age=0");
  }

  /** Behind a proxy that ends TLS, the browser's Origin still says that it uses HTTPS. */
  private static Response withCookie(Response response, Request request, String value) {
    boolean secure =
        request.secure()
            || Objects.requireNonNullElse(request.header("Origin"), "").startsWith("https:");
    return response.with(
        "Set-Cookie",
        SessionGuard.COOKIE
            + "="
            + value
            + "; Path="
            + ConsoleUrl.ROOT
            + "; HttpOnly; SameSite=Lax"
            + (secure ? "; Secure" : ""));
  }

  private static Response page(int status, String next, String name, @Nullable String fault) {
    return PageTemplate.outside(
        status,
        "Sign in",
        fault == null ? each() : Ui.notice(Ui.Tone.BAD, fault),
        form(
                Ui.hidden("next", next),
                Ui.field(
                    "Account",
                    input()
                        .withName("name")
                        .withValue(name)
                        .attr("autocomplete", "username")
                        .isRequired()
                        .isAutofocus()),
                Ui.field(
                    "Token",
                    input()
                        .withType("password")
                        .withName("token")
                        .attr("autocomplete", "current-password")
                        .isRequired()),
                button("Sign in").withClass("primary"))
            .withMethod("post")
            .withAction(ConsoleUrl.of("sign-in").written())
            .withClass("stack"),
        p(
                text("No account yet? On the server, run"),
                br(),
                code("lazaret account add NAME --role reviewer"))
            .withClass("muted"));
  }
}
