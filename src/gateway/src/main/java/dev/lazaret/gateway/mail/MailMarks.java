package dev.lazaret.gateway.mail;

import dev.lazaret.access.Boundary;
import dev.lazaret.gateway.ledger.TextMark;
import dev.lazaret.gateway.mail.MailWording.Matter;
import dev.lazaret.replies.ProtectedText;
import dev.lazaret.store.Holdings;
import dev.lazaret.store.Sighting;
import dev.lazaret.store.ValueOrigin;
import dev.lazaret.text.Lexicon;
import dev.lazaret.text.Range;
import dev.lazaret.values.FoundValue;
import dev.lazaret.values.ValueFinder;
import dev.lazaret.values.ValueKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Marks what an approver should look at. No two marks overlap. */
final class MailMarks {
  /** Each further figure is marked without its owner. */
  private static final int MAX_TRACED = 500;

  /** A bare 2 or 30 stands in every document, and is nobody's price. */
  private static final Pattern SMALL_NUMBER = Pattern.compile("\\d{1,2}");

  private static final Pattern MONEY = Pattern.compile(".*(?:\\d[.,]\\d|%).*");
  private static final Pattern END_OF_CLAUSE = Pattern.compile("[.!?;](?!\\S)|\\n|$");

  private final Boundary boundary;
  private final Holdings read;
  private final List<Holdings.SupplierDocuments> others;
  private final Function<String, ValueOrigin> origins;
  private final Set<Holdings.SupplierDocuments> quoted = new LinkedHashSet<>();
  private final Set<String> traced = new HashSet<>();
  private final List<TextMark> marks = new ArrayList<>();

  MailMarks(
      OutgoingMail mail, Boundary boundary, Holdings read, Function<String, ValueOrigin> origins) {
    this.boundary = boundary;
    this.read = read;
    this.origins = origins;
    others = read.suppliersOtherThan(mail.recipients());
    mark("subject", mail.subject());
    mark("text", mail.text());
  }

  List<TextMark> all() {
    return marks;
  }

  /** The suppliers whose figures would go to somebody else. */
  Set<Holdings.SupplierDocuments> quoted() {
    return quoted;
  }

  /** Where a text has one of the task's confidential terms, or repeats its protected text. */
  static List<Range> restricted(String text, Boundary boundary) {
    List<String> secrets =
        Stream.concat(boundary.confidentialTerms().stream(), boundary.protectedTexts().stream())
            .toList();
    return ProtectedText.repeatedIn(text, secrets);
  }

  private void mark(String argument, String text) {
    var part = new Part(argument, text, new TreeMap<>());
    ValueFinder.find(text).forEach(value -> markValue(part, value));
    restricted(text, boundary)
        .forEach(
            at ->
                part.add(
                    at.start(),
                    at.end(),
                    Matter.CONFIDENTIAL,
                    "The task marks this as confidential."));
    List<Lexicon.Match<Matter>> phrases = MailWording.in(text);
    phrases.stream()
        .filter(phrase -> !phrase.means(Matter.COMMITMENT) && !phrase.means(Matter.ACCOUNT))
        .forEach(phrase -> part.add(phrase.start(), phrase.end(), phrase.meanings().get(0), null));
    Matcher end = END_OF_CLAUSE.matcher(text);
    for (Lexicon.Match<Matter> phrase : phrases) {
      if (phrase.means(Matter.COMMITMENT) && end.find(phrase.end())) {
        part.add(withSubject(text, phrase.start()), end.start(), Matter.COMMITMENT, null);
      }
    }
    marks.addAll(part.marks().values());
  }

  private static int withSubject(String text, int verb) {
    return text.regionMatches(true, verb - 3, "we ", 0, 3) ? verb - 3 : verb;
  }

  private void markValue(Part part, FoundValue value) {
    boolean amount = value.kind() == ValueKind.AMOUNT;
    boolean telling = !SMALL_NUMBER.matcher(value.text()).matches() && traced.size() < MAX_TRACED;
    List<Sighting> seen = List.of();
    if (telling) {
      traced.add(value.text());
      seen = origins.apply(value.text()).sightings();
    }
    Set<String> documents = seen.stream().map(Sighting::document).collect(Collectors.toSet());
    List<Holdings.SupplierDocuments> owners =
        others.stream()
            .filter(one -> one.documents().stream().anyMatch(documents::contains))
            .toList();
    String tools =
        seen.stream()
            .map(Sighting::tool)
            .filter(tool -> tool != null && read.confidentialTools().contains(tool))
            .distinct()
            .collect(Collectors.joining(", "));
    boolean money =
        amount && (!value.qualifiers().isEmpty() || MONEY.matcher(value.text()).matches());
    // A quantity or a reference that the recipient's own documents have too is no secret.
    boolean shared =
        read.suppliers().stream()
            .anyMatch(
                one ->
                    !others.contains(one)
                        && one.documents().stream().anyMatch(documents::contains));
    if (!owners.isEmpty() && (money || (amount && !shared))) {
      quoted.addAll(owners);
      part.add(
          value.start(),
          value.end(),
          Matter.PRICE,
          "From the documents of " + names(owners) + ", and going to somebody else.");
    } else if (!tools.isEmpty()) {
      part.add(
          value.start(),
          value.end(),
          Matter.CONFIDENTIAL,
          "From the confidential tool " + tools + ".");
    } else if (money || value.kind() == ValueKind.DATE) {
      part.add(value.start(), value.end(), money ? Matter.PRICE : Matter.DEADLINE, null);
    }
  }

  static String names(Collection<Holdings.SupplierDocuments> suppliers) {
    return suppliers.stream().map(one -> one.supplier().name()).collect(Collectors.joining(", "));
  }

  /** The subject or the text, with its marks by their start. */
  private record Part(String argument, String text, NavigableMap<Integer, TextMark> marks) {
    /** Marks a passage from its first free character up to the next mark. */
    void add(int from, int to, Matter matter, @Nullable String note) {
      Map.Entry<Integer, TextMark> before = marks.floorEntry(from);
      int start = before == null ? from : Math.max(from, before.getValue().end());
      int end = Math.min(to, Objects.requireNonNullElse(marks.ceilingKey(start), to));
      String passage = start < end ? text.substring(start, end).stripTrailing() : "";
      if (!passage.isEmpty()) {
        marks.put(
            start,
            new TextMark(argument, start, start + passage.length(), passage, matter.code(), note));
      }
    }
  }
}
