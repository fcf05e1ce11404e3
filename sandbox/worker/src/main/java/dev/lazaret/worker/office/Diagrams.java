package dev.lazaret.worker.office;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.OfficeContent.Omitted;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** SmartArt as a nested list. Points that are not connected to its root are not drawn. */
final class Diagrams {
  private final Map<String, Xml> unvisited = new LinkedHashMap<>();
  private final Map<String, List<Xml>> connections = new HashMap<>();
  private final List<OfficeContent> contents = new ArrayList<>();
  private final OoxmlPart part;
  private final Theme theme;

  private Diagrams(OoxmlPart part, Theme theme) {
    this.part = part;
    this.theme = theme;
  }

  static List<OfficeContent> read(OoxmlPart part, Theme theme) {
    if (!part.xml().exists()) {
      return List.of(new Omitted(RemovalRule.UNREADABLE_PART, "", "a diagram without its data"));
    }
    return new Diagrams(part, theme).all();
  }

  private List<OfficeContent> all() {
    part.xml().all("dgm:pt").forEach(point -> unvisited.put(point.get("modelId"), point));
    for (Xml connection : part.xml().all("dgm:cxn")) {
      if (connection.get("type").matches("|parOf")) {
        connections
            .computeIfAbsent(connection.get("srcId"), id -> new ArrayList<>())
            .add(connection);
      }
    }
    for (Xml point : List.copyOf(unvisited.values())) {
      if (point.get("type").equals("doc") || connections.isEmpty()) {
        visit(point.get("modelId"), -1);
      }
    }
    for (Xml point : unvisited.values()) {
      contents.add(
          new Omitted(
              RemovalRule.NOT_DISPLAYED,
              point.child("dgm:t").text(),
              "a point outside the diagram"));
    }
    return contents;
  }

  private void visit(String id, int depth) {
    Xml point = unvisited.remove(id);
    if (point == null) {
      return;
    }
    // The diagram's colour style, which we do not follow, gives what the point does not set.
    var inherited =
        new DrawingText.Inherited(
            List.of(), OfficeFill.UNKNOWN, List.of(), 1, ParagraphRole.item(depth, null));
    OfficeFill fill =
        Objects.requireNonNullElse(theme.fill(point.child("dgm:spPr"), part), OfficeFill.UNKNOWN);
    contents.add(
        new OfficeContent.Group(
            new DrawingText(theme, part).paragraphs(point.child("dgm:t"), inherited), fill, null));
    connections.getOrDefault(id, List.of()).stream()
        .sorted(Comparator.comparingInt(connection -> connection.integer("srcOrd", 0)))
        .forEach(
            connection -> {
              visit(connection.get("destId"), depth + 1);
              visit(connection.get("sibTransId"), depth + 1);
            });
  }
}
