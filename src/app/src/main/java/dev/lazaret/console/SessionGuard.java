package dev.lazaret.console;

import static j2html.TagCreator.h1;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;

import dev.lazaret.access.AccessDeniedException;
import dev.lazaret.access.Accounts;
import dev.lazaret.console.ui.EscapedText;
import dev.lazaret.console.ui.Ui;
import dev.lazaret.error.FaultReports;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import dev.lazaret.store.Store;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Checks access to every page. A handler runs only for a live session whose account may enter the
 * section. A POST must also come from our own page, with that session's CSRF token.
 */
record SessionGuard(Store store) {
  static final String COOKIE = "lazaret_session";

  /** Answers a request that has passed the checks. */
  @FunctionalInterface
  interface Handler {
    Response answer(ConsoleRequest signedIn) throws IOException;
  }

  /** What a request's body holds. */
  private enum BodyKind {
    NOTHING,
    FORM,
    FILE
  }

  Route get(ConsoleSection section, String path, Handler handler) {
    return route(section, path, BodyKind.NOTHING, handler);
  }

  Route post(ConsoleSection section, String path, Handler handler) {
    return route(section, path, BodyKind.FORM, handler);
  }

  /** The body is a file's bytes, so the token comes in a header. */
  Route upload(ConsoleSection section, String path, Handler handler) {
    return route(section, path, BodyKind.FILE, handler);
  }

  private Route route(ConsoleSection section, String path, BodyKind body, Handler handler) {
    return new Route(
        body == BodyKind.NOTHING ? "GET" : "POST",
        ConsoleUrl.ROOT + path,
        withErrorPage(request -> enter(request, section, body, handler)));
  }

  private Response enter(Request request, ConsoleSection section, BodyKind body, Handler handler)
      throws IOException {
    Optional<Accounts.Session> session = session(request);
    if (session.isEmpty()) {
      if (body != BodyKind.NOTHING) {
        throw new Problem(
            403,
            "signed-out",
            "Your session has ended, so nothing was changed. Sign in again in another tab, then go back and copy what you wrote.");
      }
      return ConsoleUrl.of("sign-in").with("next", request.path()).redirect();
    }
    var signedIn = new ConsoleRequest(request, session.get(), section, Params.NONE, store);
    try {
      section.admit(signedIn.actor());
      if (body == BodyKind.NOTHING) {
        return handler.answer(signedIn);
      }
      Params sent = body == BodyKind.FORM ? Params.ofForm(request) : Params.NONE;
      confirm(
          request,
          session.get(),
          body == BodyKind.FORM
              ? sent.optional(ConsoleRequest.CSRF)
              : request.header("X-CSRF-Token"));
      return handler.answer(new ConsoleRequest(request, session.get(), section, sent, store));
    } catch (AccessDeniedException denied) {
      return refusal(signedIn, 403, denied);
    } catch (UsageException invalid) {
      return refusal(signedIn, 400, invalid);
    } catch (Problem problem) {
      return refusal(signedIn, problem.status(), problem);
    }
  }

  Optional<Accounts.Session> session(Request request) {
    return ServerCookieDecoder.STRICT
        .decodeAll(Objects.requireNonNullElse(request.header("Cookie"), ""))
        .stream()
        .filter(cookie -> cookie.name().equals(COOKIE))
        .map(Cookie::value)
        .findFirst()
        .flatMap(store.accounts()::session);
  }

  static void confirm(Request request, Accounts.Session session, @Nullable String token) {
    requireOurPage(request);
    if (token == null || !session.confirms(token)) {
      throw new Problem(
          403,
          "stale-form",
          "The form belongs to another session, so nothing was changed. Reload its page, and send it again.");
    }
  }

  /** Browsers send Sec-Fetch-Site over HTTPS and to loopback, and Origin everywhere. */
  static void requireOurPage(Request request) {
    String site = request.header("Sec-Fetch-Site");
    String origin = request.header("Origin");
    boolean ours =
        site != null
            ? site.equals("same-origin")
            : origin == null
                || origin.replaceFirst("^https?://", "").equals(request.header("Host"));
    if (!ours) {
      throw new Problem(
          403,
          "other-site",
          "The form came from another site, so nothing was changed. Use the console's own page.");
    }
  }

  private static Response refusal(ConsoleRequest signedIn, int status, RuntimeException why) {
    String name =
        switch (status) {
          case 403 -> "Not allowed";
          case 404 -> "Not found";
          default -> "That did not work";
        };
    return signedIn.page(
        status,
        name,
        section(
                h1(name),
                p(EscapedText.prose(String.valueOf(why.getMessage()))),
                p(ConsoleUrl.of().asButton("Go to the start")))
            .withClass("card empty")
            .attr("role", "alert"));
  }

  /** Turns any remaining exception into an error page that needs no database. */
  static Route.Endpoint withErrorPage(Route.Endpoint endpoint) {
    return request -> {
      try {
        return endpoint.answer(request);
      } catch (Problem problem) {
        return failure(problem.status(), String.valueOf(problem.getMessage()));
      } catch (UnavailableException outage) {
        LoggerFactory.getLogger(SessionGuard.class).error(String.valueOf(outage.getMessage()));
        return failure(
            503, "A part of the service is down; its log says which. Try again shortly.");
      } catch (RuntimeException fault) {
        LoggerFactory.getLogger(SessionGuard.class)
            .error("A console page failed", FaultReports.withoutMessages(fault));
        return failure(500, "Lazaret failed. Its log shows where. Please report it.");
      }
    };
  }

  private static Response failure(int status, String message) {
    return PageTemplate.outside(
        status,
        "That did not work",
        Ui.notice(Ui.Tone.BAD, message),
        ConsoleUrl.of().asButton("Go to the start"));
  }
}
