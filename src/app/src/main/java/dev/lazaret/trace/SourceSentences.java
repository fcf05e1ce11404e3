package dev.lazaret.trace;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import dev.lazaret.access.Actor;
import dev.lazaret.access.Role;
import dev.lazaret.document.Cut;
import dev.lazaret.document.Evidence;
import dev.lazaret.document.Finding;
import dev.lazaret.error.UsageException;
import dev.lazaret.gateway.ledger.ValueDigests;
import dev.lazaret.store.Store;
import dev.lazaret.values.FoundValue;
import dev.lazaret.values.ValueFinder;
import dev.lazaret.values.ValueKind;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.MailHeader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the sentences from which a refused call took its values. They are evidence, so only a
 * reviewer gets any, and each document that is opened is logged. Use one for one trace.
 */
public final class SourceSentences {
  /** A sentence of outside text, split around the value. */
  public record SourceSentence(String where, String before, String value, String after) {}

  private record Occurrence(String where, String passage, FoundValue value) {}

  /** These bound the work of one trace. Beyond them, a document is named and not quoted. */
  private static final int MAX_DOCUMENTS = 50;

  private static final int MAX_PASSAGE = 1 << 20;
  private static final int MAX_SENTENCES = 3;

  /** The characters that are shown on each side of a value, at most. */
  private static final int MARGIN = 240;

  private final Store store;
  private final Actor reader;
  private final ValueDigests digests;
  private final Set<String> wanted;
  private final Map<String, Map<String, Occurrence>> opened = new HashMap<>();

  public SourceSentences(Store store, Actor reader, List<TracedCall> calls) {
    this.store = store;
    this.reader = reader;
    digests = new ValueDigests(store.keys());
    wanted =
        calls.stream().flatMap(call -> call.valueDigests().stream()).collect(Collectors.toSet());
  }

  /** The document's sentences that hold a value of the call. Addresses and accounts come first. */
  public List<SourceSentence> of(TracedCall call, String document) {
    if (call.allowed()
        || call.valueDigests().isEmpty()
        || !reader.has(Role.REVIEWER)
        || (opened.size() >= MAX_DOCUMENTS && !opened.containsKey(document))) {
      return List.of();
    }
    Map<String, Occurrence> found = opened.computeIfAbsent(document, this::search);
    Set<String> shown = new HashSet<>();
    return call.valueDigests().stream()
        .map(found::get)
        .filter(Objects::nonNull)
        .sorted(Comparator.comparing(one -> isFigure(one.value().kind())))
        .map(SourceSentences::sentence)
        .filter(one -> shown.add(one.before() + one.value() + one.after()))
        .limit(MAX_SENTENCES)
        .toList();
  }

  private static boolean isFigure(ValueKind kind) {
    return kind == ValueKind.AMOUNT || kind == ValueKind.DATE;
  }

  /** The first occurrence for each wanted digest. What was cut or hidden is searched first. */
  private Map<String, Occurrence> search(String document) {
    Map<String, Occurrence> found = new HashMap<>();
    Evidence evidence;
    try {
      evidence = store.evidence().open(document, null, reader).evidence();
    } catch (UsageException purged) {
      return found;
    }
    if (evidence == null) {
      return found;
    }
    for (Cut cut : evidence.cuts()) {
      if (cut.finding().action() == Finding.Action.REMOVED) {
        search(cut.hidden() ? "hidden text" : "removed text", cut.text(), found);
      }
    }
    evidence.removals().forEach(removal -> search("hidden text", removal.text(), found));
    var body = new StringBuilder();
    for (Block block : evidence.blocks()) {
      body.append(block.text()).append(block instanceof Block.Verbatim ? "" : "\n\n");
    }
    search("visible text", body.toString(), found);
    headers(evidence).forEach(header -> search("a header", header, found));
    return found;
  }

  private void search(String where, String text, Map<String, Occurrence> found) {
    String passage = text.substring(0, Math.min(text.length(), MAX_PASSAGE));
    for (FoundValue value : ValueFinder.find(passage)) {
      digests
          .of(value)
          .filter(wanted::contains)
          .forEach(digest -> found.putIfAbsent(digest, new Occurrence(where, passage, value)));
    }
  }

  private static List<String> headers(Evidence evidence) {
    List<String> headers = new ArrayList<>(Stream.ofNullable(evidence.title()).toList());
    MailHeader mail = evidence.mail();
    if (mail != null) {
      Stream.ofNullable(mail.from()).forEach(one -> headers.add("From: " + one.address()));
      mail.replyTo().forEach(one -> headers.add("Reply-To: " + one.address()));
      mail.to().forEach(one -> headers.add("To: " + one.address()));
      mail.cc().forEach(one -> headers.add("Cc: " + one.address()));
    }
    return headers;
  }

  private static SourceSentence sentence(Occurrence occurrence) {
    String passage = occurrence.passage();
    FoundValue value = occurrence.value();
    int from = Math.max(0, value.start() - MARGIN);
    int to = Math.min(passage.length(), value.end() + MARGIN);
    // A single line end is a wrapped line, and not the end of a sentence.
    String near =
        passage.substring(from, to).replace('\r', ' ').replaceAll("(?<!\n|\n )\n(?! ?\n)", " ");
    BreakIterator sentences = BreakIterator.getSentenceInstance(ULocale.ROOT);
    sentences.setText(near);
    int start = sentences.preceding(value.start() - from + 1);
    int end = sentences.following(value.end() - from - 1);
    return new SourceSentence(
        occurrence.where(),
        (start == 0 && from > 0 ? "…" : "")
            + near.substring(start, value.start() - from).stripLeading(),
        near.substring(value.start() - from, value.end() - from),
        near.substring(value.end() - from, end).stripTrailing()
            + (end == near.length() && to < passage.length() ? "…" : ""));
  }
}
