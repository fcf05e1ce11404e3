package dev.lazaret.fields;

import dev.lazaret.document.Location;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.StructuredValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Everything that a document offers for a profile's fields, before any of it is chosen. */
final class CandidateSearch {
  private final List<TextLine> lines;
  private final ValueReader reader;
  private final boolean structured;
  private final Map<FieldSpec, List<Candidate>> candidates = new HashMap<>();
  private final Map<FieldSpec, List<LineItem>> items = new HashMap<>();

  private final Map<FieldSpec, List<ValueLists.Found>> valueLists = new HashMap<>();
  private final Set<FieldSpec> headed = new HashSet<>();
  private final Optional<DocumentType.Stated> type;

  /** Searches the given lines of the source's blocks, its title and its XML. */
  CandidateSearch(Profile profile, FieldSource source, List<TextLine> body) {
    lines = new ArrayList<>(WrappedProse.joined(body));
    String title = source.title();
    if (title != null && !title.isBlank()) {
      var piece = TextLine.Piece.of(title.strip(), 0, 1, Location.in(Location.Part.TITLE));
      lines.add(new TextLine(-1, 0, TextLine.HEIGHT, false, List.of(piece)));
    }
    reader = new ValueReader(lines, profile.settings());
    List<StructuredValue> values =
        source.values().stream().filter(StructuredValue::visible).toList();
    var xml = new XmlFields(values, reader);
    for (FieldSpec field : profile.fields()) {
      if (!field.columns().isEmpty() && field.role() != FieldRole.BANK) {
        items.put(field, xml.items(field));
      } else {
        candidates.put(field, xml.candidates(field));
      }
    }
    structured =
        candidates.values().stream().anyMatch(found -> !found.isEmpty())
            || items.values().stream().anyMatch(found -> !found.isEmpty());
    type = structured ? DocumentType.inXml(values) : DocumentType.inPrint(lines);
    if (!structured) {
      searchText(profile, source.blocks());
    }
  }

  /** Whether the values come from an XML file's structure. */
  boolean isStructured() {
    return structured;
  }

  Optional<DocumentType.Stated> type() {
    return type;
  }

  /** Whether a table has a heading for this column of a list. */
  boolean isHeaded(FieldSpec column) {
    return headed.contains(column);
  }

  List<TextLine> lines() {
    return lines;
  }

  ValueReader reader() {
    return reader;
  }

  List<Candidate> candidates(FieldSpec field) {
    return candidates.getOrDefault(field, List.of());
  }

  List<LineItem> items(FieldSpec list) {
    return items.getOrDefault(list, List.of());
  }

  /** The different lists that the document gives for a list of single values. */
  List<ValueLists.Found> valueLists(FieldSpec list) {
    return valueLists.getOrDefault(list, List.of());
  }

  /** Adds what a model read, for fields to which the search gave no value. */
  void add(ModelValues read) {
    candidates.putAll(read.values());
    items.putAll(read.rows());
    read.entries()
        .forEach((list, entries) -> valueLists.put(list, List.of(new ValueLists.Found(entries))));
  }

  private void searchText(Profile profile, List<Block> blocks) {
    var lists = new ValueLists(lines, blocks, reader);
    profile.fields().forEach(field -> valueLists.put(field, lists.find(field, profile.labels())));
    Set<Integer> itemLines = new HashSet<>();
    Map<FieldSpec, List<Candidate>> repeated = new HashMap<>();
    for (FieldSpec list : List.copyOf(items.keySet())) {
      var table = new ItemTable(profile, list, lines, reader);
      itemLines.addAll(table.lines());
      headed.addAll(table.headed());
      repeated.putAll(table.repeated());
      List<LineItem> found = table.items();
      if (blocks.stream()
          .anyMatch(block -> block instanceof Block.Table && LineLayout.isPositioned(block))) {
        found =
            better(
                found, new ItemTable(profile, list, LineLayout.of(blocks, true), reader).items());
      }
      if (found.isEmpty()) {
        found = ItemSentences.read(list, lines, reader);
        found.forEach(item -> itemLines.add(item.line()));
      }
      items.put(list, found);
    }
    Map<FieldSpec, List<Candidate>> labelled =
        LabelSearch.find(
            profile,
            lines,
            itemLines,
            reader,
            type.filter(stated -> stated.type().amendsInvoice()).isPresent());
    var unlabelled = new UnlabelledSearch(lines, reader);
    for (FieldSpec field : List.copyOf(candidates.keySet())) {
      var found = new ArrayList<>(labelled.getOrDefault(field, List.of()));
      if (field.type() == FieldType.IBAN
          || found.stream().noneMatch(CandidateSearch::outranksPattern)) {
        found.addAll(unlabelled.byPattern(field));
      }
      if (found.isEmpty()) {
        found.addAll(repeated.getOrDefault(field, List.of()));
      }
      Set<String> excluded =
          found.stream()
              .filter(one -> one.rank() == Rank.EXCLUDED)
              .map(Candidate::value)
              .collect(Collectors.toSet());
      found.removeIf(
          one ->
              excluded.contains(one.value())
                  || one.value().startsWith("[masked:")
                  || one.value().startsWith("[removed:"));
      candidates.put(field, found);
    }
  }

  private static boolean outranksPattern(Candidate candidate) {
    return candidate.rank() != Rank.EXCLUDED && candidate.rank().compareTo(Rank.PATTERN) < 0;
  }

  /**
   * A PDF's ruled cells keep wrapped text with its row, which positions alone may not. The rows by
   * cell win unless fewer of them add up, and take the line numbers of the rows by position.
   */
  private static List<LineItem> better(List<LineItem> byPosition, List<LineItem> byCell) {
    long rightByPosition = byPosition.stream().filter(LineItem::addsUp).count();
    long rightByCell = byCell.stream().filter(LineItem::addsUp).count();
    if (rightByCell < rightByPosition
        || (rightByCell == rightByPosition && byCell.size() != byPosition.size())) {
      return byPosition;
    }
    int last = byPosition.isEmpty() ? -1 : byPosition.get(byPosition.size() - 1).line();
    return byCell.stream()
        .map(item -> new LineItem(item.cells(), item.otherNumbers(), last))
        .toList();
  }
}
