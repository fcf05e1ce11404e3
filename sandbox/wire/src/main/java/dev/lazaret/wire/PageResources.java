package dev.lazaret.wire;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers what a fetched page asks for. Each side of the wire sees the other as one. The host owns
 * policy, cookies, budgets and redirects.
 */
@FunctionalInterface
public interface PageResources {
  PageResources NONE = request -> Optional.empty();

  /** The answer, or nothing if the request was refused, failed or is over the budget. */
  Optional<Response> fetch(Request request);

  /** What the browser wants a resource for. */
  enum Kind implements Coded {
    STYLE,
    SCRIPT,
    IMAGE,
    FONT,
    /** A script's own request, by {@code fetch} or {@code XMLHttpRequest}. */
    DATA,
    FRAME,
    /** The page replaces itself, by script or by a refresh. */
    NAVIGATION
  }

  /**
   * Every part is the worker's claim, and a worker that was taken over can claim anything.
   *
   * @param url absolute, http or https, and without a fragment
   * @param origin that of the requesting frame, such as {@code https://example.com}, or {@code
   *     null} spelt out if it has none
   */
  record Request(String url, String method, Kind kind, String origin) {}

  /**
   * What the server said.
   *
   * @param url where the resource was found, after redirects
   * @param headers those that the browser needs for CORS, such as {@code
   *     access-control-allow-origin}; never cookies
   */
  record Response(
      int status,
      String url,
      @Nullable String contentType,
      Map<String, String> headers,
      OutsideBytes content) {
    public static Response ok(String url, @Nullable String contentType, OutsideBytes content) {
      return new Response(200, url, contentType, Map.of(), content);
    }
  }
}
