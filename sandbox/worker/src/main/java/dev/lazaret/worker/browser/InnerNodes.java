package dev.lazaret.worker.browser;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What only DevTools can find in each frame: closed shadow roots, frames and generated text. */
final class InnerNodes {
  /** Elements whose text is in a shadow root of the browser's own. */
  private static final Set<String> BUILT_IN =
      Set.of("input", "textarea", "select", "option", "use");

  /**
   * The text of {@code ::before} or {@code ::after}.
   *
   * @param lines each line's start and length in the text, and its rectangle
   */
  record Generated(int host, String pseudo, String text, List<List<Double>> lines) {}

  private final Map<String, List<Integer>> shadowRoots = new HashMap<>();
  private final Map<String, Map<String, Integer>> frames = new HashMap<>();
  private final Map<String, List<Generated>> generated = new HashMap<>();

  InnerNodes(Tab tab) {
    tab.send("DOM.enable", Map.of());
    JsonNode nodes =
        tab.call("DOM.getFlattenedDocument", Map.of("depth", -1, "pierce", true)).path("nodes");
    tab.send("DOM.disable", Map.of());
    Map<Integer, Integer> parents = new HashMap<>();
    Map<Integer, String> documents = new HashMap<>();
    for (JsonNode node : nodes) {
      int id = node.path("nodeId").asInt();
      parents.put(id, node.path("parentId").asInt());
      node.path("shadowRoots").forEach(root -> parents.put(root.path("nodeId").asInt(), id));
      if (node.has("contentDocument")) {
        documents.put(node.at("/contentDocument/nodeId").asInt(), node.path("frameId").asText());
      }
    }
    boolean generates = false;
    for (JsonNode node : nodes) {
      generates |=
          node.path("pseudoElements").findValuesAsText("pseudoType").stream()
              .anyMatch(type -> !type.equals("marker"));
      if (node.has("shadowRoots") || node.has("contentDocument")) {
        int id = node.path("nodeId").asInt();
        while (id != 0 && !documents.containsKey(id)) {
          id = parents.getOrDefault(id, 0);
        }
        note(node, documents.getOrDefault(id, tab.top().id()));
      }
    }
    if (generates) {
      JsonNode layout =
          tab.call("DOMSnapshot.captureSnapshot", Map.of("computedStyles", List.of()));
      layout.path("documents").forEach(document -> findGenerated(document, layout.path("strings")));
    }
  }

  List<Integer> shadowRoots(String frame) {
    return shadowRoots.getOrDefault(frame, List.of());
  }

  /** The frames in a frame, with their elements. */
  Map<String, Integer> frames(String frame) {
    return frames.getOrDefault(frame, Map.of());
  }

  List<Generated> generated(String frame) {
    return generated.getOrDefault(frame, List.of());
  }

  private void note(JsonNode node, String frame) {
    for (JsonNode root : node.path("shadowRoots")) {
      if (!root.path("shadowRootType").asText().equals("user-agent")
          || BUILT_IN.contains(node.path("localName").asText())) {
        shadowRoots
            .computeIfAbsent(frame, unused -> new ArrayList<>())
            .add(root.path("backendNodeId").asInt());
      }
    }
    if (node.has("contentDocument")) {
      frames
          .computeIfAbsent(frame, unused -> new LinkedHashMap<>())
          .put(node.path("frameId").asText(), node.path("backendNodeId").asInt());
    }
  }

  private void findGenerated(JsonNode document, JsonNode strings) {
    JsonNode nodes = document.path("nodes");
    JsonNode boxes = document.path("textBoxes");
    Map<Integer, List<List<Double>>> lines = new HashMap<>();
    for (int i = 0; i < boxes.path("layoutIndex").size(); i++) {
      List<Double> line =
          new ArrayList<>(
              List.of(
                  boxes.path("start").path(i).asDouble(), boxes.path("length").path(i).asDouble()));
      boxes.path("bounds").path(i).forEach(number -> line.add(number.asDouble()));
      lines
          .computeIfAbsent(boxes.path("layoutIndex").path(i).asInt(), unused -> new ArrayList<>())
          .add(line);
    }
    List<Generated> found = new ArrayList<>();
    JsonNode layout = document.path("layout");
    for (int i = 0; i < layout.path("nodeIndex").size(); i++) {
      int node = layout.path("nodeIndex").path(i).asInt();
      String name = strings.path(nodes.path("nodeName").path(node).asInt()).asText();
      if (name.equals("::before") || name.equals("::after")) {
        int host =
            nodes.path("backendNodeId").path(nodes.path("parentIndex").path(node).asInt()).asInt();
        // Private-use characters here are the pictures of an icon font.
        String text =
            strings
                .path(layout.path("text").path(i).asInt())
                .asText()
                .replaceAll("[\\ue000-\\uf8ff]", " ");
        found.add(new Generated(host, name, text, lines.getOrDefault(i, List.of())));
      }
    }
    generated.put(strings.path(document.path("frameId").asInt()).asText(), found);
  }
}
