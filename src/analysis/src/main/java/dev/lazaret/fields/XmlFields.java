package dev.lazaret.fields;

import dev.lazaret.document.Location;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.StructuredValue;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads fields from an XML document by the profile's {@code x-paths}. */
final class XmlFields {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(?:[0-9]{1,18}(?:\\.[0-9]{0,12})?|\\.[0-9]{1,12})");
  private static final Pattern BASE_QUANTITY =
      Pattern.compile("/(?:Price/BaseQuantity|NetPriceProductTradePrice/BasisQuantity)$");
  private static final Pattern POSITION = Pattern.compile("\\[[0-9]+]");

  /** A value, with the names below the root element that lead to it. */
  private record Leaf(List<String> steps, StructuredValue value) {
    /** The path, with positions, of the element that the first steps lead to. */
    List<String> ancestor(int depth) {
      List<String> path = List.of(value.path().split("/"));
      return path.subList(0, path.size() - steps.size() + depth);
    }
  }

  private final List<Leaf> leaves = new ArrayList<>();
  private final ValueReader reader;

  XmlFields(List<StructuredValue> values, ValueReader reader) {
    this.reader = reader;
    for (StructuredValue value : values) {
      List<String> steps = List.of(POSITION.matcher(value.path()).replaceAll("").split("/"));
      // Peppol sends a document inside an envelope.
      int root = value.path().startsWith("/StandardBusinessDocument[") ? 3 : 2;
      if (steps.size() > root) {
        leaves.add(new Leaf(steps.subList(root, steps.size()), value));
      }
    }
  }

  /** The values at the first path that has any, and, ranked below them, those at the others. */
  List<Candidate> candidates(FieldSpec field) {
    return candidates(field, leaves, 0);
  }

  List<LineItem> items(FieldSpec list) {
    var items = new ArrayList<LineItem>();
    for (String path : list.paths()) {
      String[] steps = path.split("/", -1);
      Map<List<String>, List<Leaf>> rows = new LinkedHashMap<>();
      for (Leaf leaf : leaves) {
        if (leaf.steps().size() > steps.length && matches(steps, leaf, 0)) {
          rows.computeIfAbsent(leaf.ancestor(steps.length), key -> new ArrayList<>()).add(leaf);
        }
      }
      for (List<Leaf> row : rows.values()) {
        Map<FieldSpec, List<Candidate>> cells = new LinkedHashMap<>();
        list.columns()
            .forEach(
                column -> cells.put(column, Candidate.best(candidates(column, row, steps.length))));
        items.add(new LineItem(cells, List.of(), priceUnits(row), -1).settled());
      }
    }
    return items;
  }

  /** The base quantity of EN 16931 (BT-149), for which the line's price is given. */
  private static List<BigDecimal> priceUnits(List<Leaf> row) {
    return row.stream()
        .filter(leaf -> BASE_QUANTITY.matcher(String.join("/", leaf.steps())).find())
        .map(leaf -> leaf.value().text().strip())
        .filter(DECIMAL.asMatchPredicate())
        .map(BigDecimal::new)
        .filter(quantity -> quantity.signum() > 0)
        .limit(1)
        .toList();
  }

  private List<Candidate> candidates(FieldSpec field, List<Leaf> within, int depth) {
    var found = new ArrayList<Candidate>();
    for (String path : field.paths()) {
      String[] steps = path.split("/", -1);
      Rank rank = found.isEmpty() ? Rank.LABEL : Rank.DOUBTFUL;
      for (Leaf leaf : within) {
        if (leaf.steps().size() == depth + steps.length && matches(steps, leaf, depth)) {
          Location location = Location.of(leaf.value().block(), Place.NOWHERE);
          read(field, leaf.value().text().strip())
              .forEach(value -> found.add(new Candidate(value, rank, location, -1)));
        }
      }
    }
    return found;
  }

  private List<String> read(FieldSpec field, String text) {
    if (field.type().isNumeric()) {
      return DECIMAL.matcher(text).matches()
          ? List.of(Numbers.canonical(new BigDecimal(text), field.type()))
          : List.of();
    }
    if (field.type() == FieldType.IDENTIFIER || field.type().isFreeText()) {
      return text.isEmpty() ? List.of() : List.of(text.replaceAll("\\s+", " "));
    }
    return reader.read(field, text, true);
  }

  private static boolean matches(String[] steps, Leaf leaf, int depth) {
    for (int i = 0; i < steps.length; i++) {
      if (!steps[i].equals("*") && !steps[i].equals(leaf.steps().get(depth + i))) {
        return false;
      }
    }
    return true;
  }
}
