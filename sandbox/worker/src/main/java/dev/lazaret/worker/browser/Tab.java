package dev.lazaret.worker.browser;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.image.Pixels;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongSupplier;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One page in a browser context of its own. Its scripts are held at a breakpoint while it is
 * judged: switching them off instead would show in a media query.
 */
public final class Tab {
  public static final int WIDTH = 1280;
  public static final int HEIGHT = 800;

  /** What a page's timers get after it has loaded, and after each scroll or click. */
  private static final int SETTLE_MILLIS = 10_000;

  private static final int STEP_MILLIS = 500;
  private static final int MOMENT_MILLIS = 100;

  /** A feed that grows for ever is read this far. */
  private static final int MAX_SCREENS_LOADED = 40;

  private static final int MAX_BUSY_FRAMES = 60;
  private static final int MAX_NAVIGATIONS = 5;
  private static final long START_MILLIS = 120_000;

  /** The rest of the allowance is for building the blocks and sending them. */
  private static final double TIME_SHARE = 0.9;

  /** A page that does not yield for this share of the time never will. */
  private static final double SCRIPT_SHARE = 0.4;

  private final DevTools devTools;
  private final String context;
  private final String mainFrame;
  private final String breakpoint = "b" + UUID.randomUUID().toString().replace("-", "");
  private final String signal = UUID.randomUUID().toString();
  private String session = "";
  private @Nullable PageSource source;
  private @Nullable PageRequests requests;
  private @Nullable FrameScript top;
  private long start = System.nanoTime();
  private long allowed = START_MILLIS;
  private int width;
  private boolean loading;
  private boolean scripted;
  private boolean held;
  private boolean suspected;

  Tab(DevTools devTools) {
    this.devTools = devTools;
    devTools.listen(this::handle);
    String agent = call("Browser.getVersion", Map.of()).path("userAgent").asText();
    context = call("Target.createBrowserContext", Map.of()).path("browserContextId").asText();
    call("Browser.setDownloadBehavior", Map.of("behavior", "deny", "browserContextId", context));
    mainFrame =
        call("Target.createTarget", Map.of("url", "about:blank", "browserContextId", context))
            .path("targetId")
            .asText();
    session =
        call("Target.attachToTarget", Map.of("targetId", mainFrame, "flatten", true))
            .path("sessionId")
            .asText();
    send("Page.enable", Map.of());
    String timers =
        "(" + FrameScript.source("timers.js") + ")('" + signal + "')\n//# sourceURL=" + signal;
    send("Page.addScriptToEvaluateOnNewDocument", Map.of("source", timers));
    send("Debugger.enable", Map.of("maxScriptsCacheSize", 0));
    send("Emulation.setUserAgentOverride", Map.of("userAgent", agent.replace("Headless", "")));
    send("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
    resize(WIDTH);
  }

  /** Loads the page, lets it settle, and holds its scripts. */
  void load(PageSource page, long millis) {
    source = page;
    requests = new PageRequests(devTools, page, mainFrame);
    start = System.nanoTime();
    allowed = (long) (TIME_SHARE * millis);
    devTools.listen(this::handle);
    send("Emulation.setScriptExecutionDisabled", Map.of("value", !page.scripts()));
    if (!page.scripts()) {
      requests().stay();
    }
    loading = true;
    if (call("Page.navigate", Map.of("url", page.address())).has("errorText")) {
      throw new UnreadableException(Failure.MALFORMED);
    }
    for (int navigations = 0; !settle(); navigations++) {
      if (navigations == MAX_NAVIGATIONS) {
        requests().stay();
      }
    }
    requests().stay();
    scrollThrough();
  }

  /** Returns false if the page replaced itself in the meantime. */
  private boolean settle() {
    await(() -> !loading);
    try {
      FrameScript before = top();
      if (scripted) {
        // Work that a page puts off for a moment goes by the real clock.
        long end = spentMillis() + MOMENT_MILLIS;
        while (spentMillis() < end) {
          before.call("nextFrame");
        }
      }
      run(SETTLE_MILLIS);
      return !loading && before == top;
    } catch (DevTools.Refusal e) {
      return false;
    }
  }

  /** Scrolls to the end and back, so that the parts which load late are there. */
  public void scrollThrough() {
    release();
    if (scripted || isFetched()) {
      int screens = 0;
      while (screens < MAX_SCREENS_LOADED && top().call("pageDown", false).asBoolean()) {
        screens++;
        run(STEP_MILLIS);
      }
      if (top().call("pageDown", true).asBoolean()) {
        run(STEP_MILLIS);
      }
    }
    hold();
  }

  /** Lets the page answer what was just done to it. */
  void react() {
    release();
    run(STEP_MILLIS);
    hold();
  }

  /** Clicks with the mouse, and takes it away again so that nothing stays hovered. */
  void click(double x, double y) {
    release();
    for (String type : List.of("mousePressed", "mouseReleased")) {
      call(
          "Input.dispatchMouseEvent",
          Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", 1));
    }
    send("Input.dispatchMouseEvent", Map.of("type", "mouseMoved", "x", -1, "y", -1));
    run(4 * STEP_MILLIS);
    hold();
  }

  /** Observers and scroll handlers run with a frame, and timers with the clock. */
  private void run(int millis) {
    if (!runsScripts()) {
      return;
    }
    top().call("nextFrame");
    if (scripted) {
      awaitQuiet();
      top().call("skipTime", signal, millis);
      awaitQuiet();
    }
  }

  /**
   * Draws frames until two in a row pass without a request, or a page that polls has had enough.
   */
  private void awaitQuiet() {
    int quiet = 0;
    for (int frames = 0; quiet < 2 && frames < MAX_BUSY_FRAMES; frames++) {
      int before = requests().count();
      top().call("nextFrame");
      quiet = requests().count() == before ? quiet + 1 : 0;
    }
  }

  private void hold() {
    if (runsScripts() && !held) {
      String pause = "(function " + breakpoint + "() { debugger })()";
      send("Runtime.evaluate", Map.of("expression", pause, "contextId", top().context()));
      await(() -> held);
    }
  }

  private void release() {
    if (held) {
      held = false;
      call("Debugger.resume", Map.of());
    }
  }

  /** Returns whether the tab can take another page. */
  boolean closeUnlessStateless() {
    boolean stateless = !scripted && !isFetched();
    if (stateless) {
      release();
      resize(WIDTH);
      preferDark(false);
    } else {
      devTools.send("", "Target.disposeBrowserContext", Map.of("browserContextId", context));
    }
    return stateless;
  }

  public void resize(int newWidth) {
    if (width != newWidth) {
      width = newWidth;
      call(
          "Emulation.setDeviceMetricsOverride",
          Map.of(
              "width",
              width,
              "height",
              HEIGHT,
              "screenWidth",
              width,
              "screenHeight",
              HEIGHT,
              "deviceScaleFactor",
              1,
              "mobile",
              false));
    }
  }

  public void preferDark(boolean dark) {
    var scheme = Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light");
    send("Emulation.setEmulatedMedia", Map.of("features", List.of(scheme)));
  }

  Rectangle2D window() {
    return new Rectangle(width, HEIGHT);
  }

  Pixels screenshot() {
    return decode(call("Page.captureScreenshot", Map.of("optimizeForSpeed", true)));
  }

  static Pixels decode(JsonNode screenshot) {
    try {
      var png = new ByteArrayInputStream(screenshot.path("data").binaryValue());
      return Pixels.onPaper(ImageIO.read(new MemoryCacheImageInputStream(png)), 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public PageRequests requests() {
    return Objects.requireNonNull(requests);
  }

  public boolean isFetched() {
    return source != null && source.url() != null;
  }

  boolean runsScripts() {
    return source != null && source.scripts();
  }

  /** Whether any script of the page has run. */
  public boolean isScripted() {
    return scripted;
  }

  public long millisLeft() {
    return allowed - spentMillis();
  }

  private long spentMillis() {
    return (System.nanoTime() - start - (requests == null ? 0 : requests.hostNanos())) / 1_000_000;
  }

  FrameScript top() {
    if (top == null) {
      top = new FrameScript(this, mainFrame, null, 0);
    }
    return top;
  }

  int send(String method, Map<String, ?> parameters) {
    return devTools.send(session, method, parameters);
  }

  JsonNode call(String method, Map<String, ?> parameters) {
    return answer(send(method, parameters));
  }

  JsonNode answer(int command) {
    return inTime(left -> devTools.answer(command, left));
  }

  private void await(BooleanSupplier done) {
    inTime(
        left -> {
          devTools.await(done, left);
          return done;
        });
  }

  private <T> T inTime(Function<LongSupplier, T> wait) {
    long patience = Math.min(allowed, spentMillis() + (long) (SCRIPT_SHARE * allowed));
    try {
      return wait.apply(() -> patience - spentMillis());
    } catch (DevTools.Silence e) {
      if (millisLeft() <= 0) {
        throw new UnreadableException(Failure.PAGE_TOO_LARGE, e);
      }
    }
    // A pause interrupts a running script, and so tells that from slow layout.
    suspected = runsScripts() && !held;
    if (suspected) {
      send("Debugger.pause", Map.of());
    }
    try {
      return wait.apply(this::millisLeft);
    } catch (DevTools.Silence e) {
      throw new UnreadableException(Failure.PAGE_TOO_LARGE, e);
    } finally {
      suspected = false;
    }
  }

  private void handle(JsonNode event) {
    JsonNode details = event.path("params");
    String method = event.path("method").asText();
    if (method.equals("Fetch.requestPaused") && requests != null) {
      requests.answer(details);
    }
    if (requests == null || !event.path("sessionId").asText().equals(session)) {
      return;
    }
    boolean inMainFrame = details.path("frameId").asText().equals(mainFrame);
    switch (method) {
      case "Page.frameStartedLoading" -> loading |= inMainFrame;
      case "Page.frameStoppedLoading" -> loading &= !inMainFrame;
      case "Page.frameNavigated" -> {
        requests().frameNavigated(details.path("frame"));
        top = details.at("/frame/id").asText().equals(mainFrame) ? null : top;
      }
      case "Page.javascriptDialogOpening" ->
          send("Page.handleJavaScriptDialog", Map.of("accept", false));
      case "Debugger.scriptParsed" ->
          scripted |=
              details.at("/executionContextAuxData/isDefault").asBoolean()
                  && !details.path("url").asText().equals(signal);
      case "Debugger.paused" -> {
        // At a breakpoint of its own, a page could show us a state that nobody else sees.
        held = details.at("/callFrames/0/functionName").asText().equals(breakpoint);
        if (!held && suspected) {
          throw new UnreadableException(Failure.ENDLESS_SCRIPT);
        } else if (!held) {
          send("Debugger.resume", Map.of());
        }
      }
      case "Inspector.targetCrashed" -> throw new UnreadableException(Failure.PAGE_TOO_LARGE);
      default -> {}
    }
  }
}
