package dev.lazaret.worker.browser;

import dev.lazaret.wire.PageResources;
import dev.lazaret.worker.WorkClock;
import org.jspecify.annotations.Nullable;

/**
 * A page for the browser.
 *
 * @param url where it was fetched; a file or a mail has none, and gets no resources
 * @param scripts whether its scripts run and its frames are read
 */
public record PageSource(
    byte[] bytes,
    String contentType,
    @Nullable String url,
    boolean scripts,
    PageResources resources,
    WorkClock clock) {
  /** Stands for the address of a page that has none. */
  public static final String NOWHERE = "https://document.invalid/";

  /** At an address that it has seen, the browser would restore the scroll position. */
  String address() {
    return url == null ? NOWHERE + System.nanoTime() : url;
  }
}
