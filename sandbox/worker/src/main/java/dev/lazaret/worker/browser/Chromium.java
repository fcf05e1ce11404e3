package dev.lazaret.worker.browser;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The worker's one browser, which the property {@code lazaret.browser} names. */
public final class Chromium {
  public static final String PROPERTY = "lazaret.browser";

  private static final List<String> FLAGS =
      List.of(
          // gVisor is the sandbox.
          "--no-sandbox",
          "--no-zygote",
          "--remote-debugging-pipe",
          "--js-flags=--jitless",
          // Every request is answered over the pipe. Whatever goes another way finds no address.
          "--host-resolver-rules=MAP * ~NOTFOUND",
          "--proxy-server=http://proxy.invalid:1",
          "--proxy-bypass-list=<-loopback>",
          "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
          "--disable-quic",
          "--disable-background-networking",
          "--disable-component-update",
          "--block-new-web-contents",
          // Two processes: the browser, and one renderer for all frames.
          "--disable-gpu",
          "--in-process-gpu",
          "--disable-software-rasterizer",
          "--disable-site-isolation-trials",
          "--renderer-process-limit=1",
          "--enable-features=NetworkServiceInProcess2",
          "--disable-features=BackForwardCache,ProactivelySwapBrowsingInstance,RenderDocument,PaintHolding,IsolateSandboxedIframes,SpareRendererForSitePerProcess,AudioServiceOutOfProcess,WebRtcHideLocalIpsWithMdns,MediaRouter",
          "--disable-dev-shm-usage",
          "--disable-breakpad",
          "--mute-audio",
          // Otherwise a frame waits for a deadline that the stopped virtual clock never reaches.
          "--run-all-compositor-stages-before-draw",
          // Two pictures of one state must be the same.
          "--disable-lcd-text",
          "--disable-partial-raster",
          "--disable-checker-imaging",
          "--disable-threaded-animation",
          "--force-color-profile=srgb",
          "--hide-scrollbars",
          // The page meets a desktop with a mouse.
          "--disable-blink-features=AutomationControlled",
          "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4");

  /** The pipe is descriptors 3 and 4, which Java cannot hand to a child. */
  private static final String WITH_PIPE = "exec \"$0\" \"$@\" 3<&0 4>&1 </dev/null >/dev/null";

  private static @Nullable Chromium running;

  private final Process process;
  private final DevTools devTools;
  private @Nullable Tab blank;

  private Chromium(String program) throws IOException {
    List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", WITH_PIPE, program));
    command.addAll(FLAGS);
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    devTools = new DevTools(process.getInputStream(), process.getOutputStream());
    // At the browser's level this catches the requests of workers and frames too.
    devTools.send("", "Fetch.enable", Map.of());
  }

  public static boolean isAvailable() {
    return !System.getProperty(PROPERTY, "").isEmpty();
  }

  /** Starts the browser, if there is one, and leaves a blank tab ready. */
  public static synchronized void prepare() {
    if (isAvailable()) {
      instance().tab();
    }
  }

  /**
   * Loads a page and lends it to the reader. A tab is used again only if its page ran no script and
   * fetched nothing, and so left nothing behind.
   */
  public static synchronized void read(PageSource source, long millis, Consumer<Tab> reader) {
    if (!isAvailable()) {
      throw new UnreadableException(Failure.NEEDS_BROWSER);
    }
    Chromium browser = instance();
    boolean orderly = false;
    try {
      Tab tab = browser.tab();
      tab.load(source, millis);
      reader.accept(tab);
      if (!tab.closeUnlessStateless()) {
        browser.blank = null;
      }
      orderly = true;
    } finally {
      if (!orderly) {
        browser.stop();
      }
    }
  }

  private static Chromium instance() {
    if (running == null || !running.process.isAlive()) {
      try {
        running = new Chromium(System.getProperty(PROPERTY, ""));
      } catch (IOException e) {
        throw new UnreadableException(Failure.WORKER_CRASHED, e);
      }
    }
    return running;
  }

  private Tab tab() {
    if (blank == null) {
      blank = new Tab(devTools);
    }
    return blank;
  }

  private void stop() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }
}
