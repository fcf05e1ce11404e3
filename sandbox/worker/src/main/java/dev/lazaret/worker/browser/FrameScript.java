package dev.lazaret.worker.browser;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Our own script in one frame. It runs in an isolated world, out of the page's reach. */
final class FrameScript {
  private static final String SOURCE = source("tree.js") + source("style.js") + source("view.js");

  private final Tab tab;
  private final String id;
  private final @Nullable FrameScript parent;
  private final int owner;
  private final int context;
  private final Map<String, FrameScript> children = new HashMap<>();

  /** {@code owner} is the number of the frame's element in its parent. */
  FrameScript(Tab tab, String id, @Nullable FrameScript parent, int owner) {
    this.tab = tab;
    this.id = id;
    this.parent = parent;
    this.owner = owner;
    context =
        tab.call("Page.createIsolatedWorld", Map.of("frameId", id))
            .path("executionContextId")
            .asInt();
    // A pause may interrupt this, and no other call must run before it has ended.
    tab.call("Runtime.evaluate", Map.of("expression", SOURCE, "contextId", context));
  }

  static String source(String name) {
    try (InputStream in = FrameScript.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String id() {
    return id;
  }

  int context() {
    return context;
  }

  FrameScript child(String frame, int element) {
    return children.computeIfAbsent(frame, unused -> new FrameScript(tab, frame, this, element));
  }

  JsonNode call(String function, Object... values) {
    return callOnNodes(function, List.of(), values);
  }

  /** Calls a function with the values, and then the nodes that DevTools knows by these numbers. */
  JsonNode callOnNodes(String function, List<Integer> nodes, Object... values) {
    List<Map<String, Object>> arguments = new ArrayList<>();
    Stream.of(values).forEach(value -> arguments.add(Map.of("value", value)));
    nodes.stream()
        .map(
            node ->
                tab.send(
                    "DOM.resolveNode",
                    Map.of("backendNodeId", node, "executionContextId", context)))
        .toList()
        .forEach(
            command ->
                arguments.add(
                    Map.of("objectId", tab.answer(command).at("/object/objectId").asText())));
    // One string crosses much faster than a tree of values. No promise settles at a breakpoint.
    boolean waits = function.equals("nextFrame");
    String declaration = waits ? function : "(...all) => JSON.stringify(" + function + "(...all))";
    Map<String, ?> request =
        Map.of(
            "functionDeclaration",
            declaration,
            "executionContextId",
            context,
            "arguments",
            arguments,
            "awaitPromise",
            waits);
    JsonNode answer = tab.call("Runtime.callFunctionOn", request);
    if (answer.has("exceptionDetails")) {
      throw new UnreadableException(
          Failure.TOO_COMPLEX, new DevTools.Refusal(answer.at("/result/description").asText()));
    }
    try {
      return DevTools.JSON.readTree(answer.at("/result/value").asText("null"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** From this frame's window to the tab's. */
  AffineTransform toWindow() {
    if (parent == null) {
      return new AffineTransform();
    }
    JsonNode origin = parent.call("frameOrigin", owner);
    AffineTransform transform = parent.toWindow();
    transform.translate(origin.path(0).asDouble(), origin.path(1).asDouble());
    transform.scale(origin.path(2).asDouble(), origin.path(2).asDouble());
    return transform;
  }

  /** Scrolls a word to a share of the window's height. Returns where it is, if it is in view. */
  Optional<Rectangle2D> aim(int word, double share) {
    JsonNode box = call("aim", word, share);
    for (FrameScript frame = this; frame.parent != null && !box.isNull(); frame = frame.parent) {
      box = frame.parent.call("aimInFrame", frame.owner, box, share);
    }
    return box.isNull() ? Optional.empty() : Optional.of(rectangle(box, 0));
  }

  static Rectangle2D rectangle(JsonNode numbers, int from) {
    return new Rectangle2D.Double(
        numbers.path(from).asDouble(),
        numbers.path(from + 1).asDouble(),
        numbers.path(from + 2).asDouble(),
        numbers.path(from + 3).asDouble());
  }
}
