package dev.lazaret.http;

import java.io.IOException;

/**
 * One thing that the server answers.
 *
 * @param path with parts such as {@code {id}}, as OpenAPI writes them
 */
public record Route(String method, String path, Endpoint endpoint) {
  /** Runs on a thread that may block. It can throw {@link Problem}. */
  @FunctionalInterface
  public interface Endpoint {
    Response answer(Request request) throws IOException;
  }
}
