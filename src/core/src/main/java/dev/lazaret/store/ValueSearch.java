package dev.lazaret.store;

import dev.lazaret.access.Task;
import dev.lazaret.access.Tasks;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.store.Sighting.Seen;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Sql;
import dev.lazaret.store.sql.Where;
import dev.lazaret.values.FoundValue;
import dev.lazaret.values.ValueKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds values in the documents of a task's tree. Addresses, URLs and IBANs have {@link Marks},
 * which cover all mail in scope. For any other value the documents are searched.
 */
public final class ValueSearch {
  /** The documents that are named for one value. */
  static final int MAX_DOCUMENTS = 100;

  /** A mailbox can be too large to search. No agent has a value from mail that it did not read. */
  private static final int MAX_UNREAD = 500;

  private static final Set<ValueKind> MARKED =
      Set.of(ValueKind.ADDRESS, ValueKind.LINK, ValueKind.IBAN);

  private static final String READ_BY_TREE =
      "SELECT d.* FROM documents d WHERE d.id IN (SELECT document FROM task_reads WHERE root = ?)";

  private final Database database;
  private final Tasks tasks;
  private final BlockList blocks;
  private final Marks marks;
  private final DocumentTexts texts;

  ValueSearch(Database database, Tasks tasks, BlockList blocks, Marks marks, DocumentTexts texts) {
    this.database = database;
    this.tasks = tasks;
    this.blocks = blocks;
    this.marks = marks;
    this.texts = texts;
  }

  /** A document to search, and the values that its marks say it has. */
  private record Candidate(CatalogueRow entry, Set<FoundValue> marked) {}

  /**
   * The newest place where the task's tree was shown each value: in a page, a mail or a tool's
   * result. What it submitted itself, text that was hidden or removed, and a document that has been
   * blocked since do not count.
   */
  public Map<FoundValue, Sighting> supporting(Task task, Collection<FoundValue> values) {
    Map<FoundValue, Sighting> support = new HashMap<>();
    Set<FoundValue> open = new HashSet<>(values);
    for (CatalogueRow entry : database.read(sql -> given(sql, task))) {
      if (open.isEmpty()) {
        break;
      }
      texts
          .find(entry, open)
          .forEach(
              (value, hits) ->
                  hits.stream()
                      .filter(DocumentText.Hit::delivered)
                      .findFirst()
                      .ifPresent(hit -> support.put(value, sighting(entry, hit))));
      open.removeAll(support.keySet());
    }
    return support;
  }

  private List<CatalogueRow> given(Sql sql, Task task) {
    boolean mayBeBlocked = blocks.anyInForce(sql);
    return sql.list(READ_BY_TREE + " ORDER BY d.n DESC", CatalogueRow::from, task.root()).stream()
        .filter(
            entry ->
                entry.tool() != null
                    || (entry.channel() != Channel.UPLOAD && entry.channel() != Channel.SCAN))
        .filter(entry -> !mayBeBlocked || blocks.withdrawing(sql, entry).isEmpty())
        .toList();
  }

  /** Searches what the tree brought in or read. */
  Map<FoundValue, List<Sighting>> inTree(Context asker, Collection<FoundValue> values) {
    return search(asker, values, false);
  }

  /** Searches the newest unread mail in scope too. */
  Map<FoundValue, List<Sighting>> everywhere(Context asker, Collection<FoundValue> values) {
    return search(asker, values, true);
  }

  private Map<FoundValue, List<Sighting>> search(
      Context asker, Collection<FoundValue> asked, boolean unread) {
    Set<FoundValue> values = new HashSet<>(asked);
    Map<FoundValue, List<Sighting>> sightings = new HashMap<>();
    if (values.isEmpty()) {
      return sightings;
    }
    Map<FoundValue, Integer> named = new HashMap<>();
    for (Candidate candidate : database.read(sql -> candidates(sql, asker, values, unread))) {
      CatalogueRow entry = candidate.entry();
      Map<FoundValue, List<DocumentText.Hit>> hits = texts.find(entry, values);
      for (FoundValue value : values) {
        List<Sighting> here =
            hits.getOrDefault(value, List.of()).stream()
                .filter(hit -> !hit.requested())
                .map(hit -> sighting(entry, hit))
                .toList();
        if (here.isEmpty() && candidate.marked().contains(value)) {
          here = List.of(new Sighting(entry.id(), entry.name(), Seen.UNKNOWN, entry.tool(), null));
        }
        // A flood of tool results must not push out the one document that planted the value.
        if (!here.isEmpty()
            && (named.merge(value, 1, Integer::sum) <= MAX_DOCUMENTS
                || onlyInTools(sightings.get(value)))) {
          sightings.computeIfAbsent(value, any -> new ArrayList<>()).addAll(here);
        }
      }
    }
    return sightings;
  }

  private static boolean onlyInTools(@Nullable List<Sighting> sightings) {
    return sightings != null && sightings.stream().allMatch(one -> one.where() == Seen.TOOL);
  }

  /** The documents to search, newest first. */
  private Collection<Candidate> candidates(
      Sql sql, Context asker, Set<FoundValue> values, boolean unread) {
    Task task = tasks.find(sql, asker.task()).orElse(null);
    String root = task == null ? asker.task() : task.root();
    ReadScope scope = ReadScope.of(sql, tasks, new Context(asker.principal(), asker.agent(), root));
    Where ofTree = scope.coversTree();
    Map<Long, Candidate> found = new TreeMap<>(Comparator.reverseOrder());
    List<FoundValue> marked = values.stream().filter(one -> MARKED.contains(one.kind())).toList();
    for (FoundValue value : marked) {
      marks
          .naming(sql, ofTree, value.readings(), MAX_DOCUMENTS)
          .forEach(entry -> add(entry, found).marked().add(value));
    }
    if (!marked.isEmpty()) {
      for (CatalogueRow entry : marks.overflowed(sql, ofTree)) {
        // If it can no longer be searched it counts as a match, so that padding hides nothing.
        add(entry, found)
            .marked()
            .addAll(DocumentTexts.hasEvidence(sql, entry) ? List.of() : marked);
      }
    }
    sql.list(READ_BY_TREE, CatalogueRow::from, root).forEach(entry -> add(entry, found));
    sql.list(
            "SELECT d.* FROM documents d WHERE d.arrival IN (SELECT arrival FROM grants WHERE "
                + ReadScope.IN_TREE
                + ")",
            CatalogueRow::from,
            root,
            root)
        .forEach(entry -> add(entry, found));
    if (unread && marked.size() < values.size() && scope.boundary().mail() != null) {
      sql.list(
              "SELECT d.* FROM documents d JOIN documents r ON r.id = d.arrival WHERE "
                  + ofTree.text()
                  + " ORDER BY d.n DESC LIMIT "
                  + MAX_UNREAD,
              CatalogueRow::from,
              ofTree.values())
          .forEach(entry -> add(entry, found));
    }
    return found.values();
  }

  private static Candidate add(CatalogueRow entry, Map<Long, Candidate> found) {
    return found.computeIfAbsent(entry.n(), any -> new Candidate(entry, new HashSet<>()));
  }

  boolean hasLink(Sql sql, ReadScope scope, String url) {
    return marks.linking(sql, scope.covers(), url, MAX_DOCUMENTS).stream()
        .anyMatch(entry -> blocks.withdrawing(sql, entry).isEmpty());
  }

  private static Sighting sighting(CatalogueRow entry, DocumentText.Hit hit) {
    Seen where = hit.requested() ? Seen.HEADER : hit.where();
    return new Sighting(
        entry.id(),
        entry.name(),
        where == Seen.VISIBLE && entry.tool() != null ? Seen.TOOL : where,
        entry.tool(),
        hit.location());
  }
}
