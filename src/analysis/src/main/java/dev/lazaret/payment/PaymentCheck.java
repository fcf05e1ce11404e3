package dev.lazaret.payment;

import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import dev.lazaret.document.PaymentChange;
import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon.Match;
import dev.lazaret.text.OtherReadings;
import dev.lazaret.text.Range;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.StructuredValue;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds requests to change where money goes, and IBANs other than a supplier's own. Where there is
 * one, every bank detail in the document that is not on the supplier's record is masked.
 */
public final class PaymentCheck {
  /** The rule for details that came in another part of a mail than its request. */
  public static final String DETAILS_WITH_REQUEST = "payment.details-with-request";

  /** A reviewer needs to see what is asked, not each time that it is repeated. */
  private static final int MOST_PASSAGES = 5;

  private PaymentCheck() {}

  /** The document with its new details masked, and what was found. */
  public record Result(
      List<Block> blocks,
      @Nullable String title,
      List<StructuredValue> values,
      List<Cut> cuts,
      List<Finding> findings,
      List<PaymentChange> changes) {}

  private record Context(
      TextFormat format,
      @Nullable Supplier supplier,
      Suppliers suppliers,
      boolean requestedNearby,
      Predicate<String> fraudulent) {}

  private enum Rule {
    REQUEST("payment.change-request", "The text asks to change bank or payment details."),
    OTHER_IBAN("payment.iban-not-on-record", "An IBAN differs from the supplier's record."),
    FRAUD("payment.confirmed-fraud", "Finance has confirmed an account in this text as fraud."),
    DEBITED(
        "payment.debited-account", "A direct debit names an account that is not the supplier's."),
    NEARBY(DETAILS_WITH_REQUEST, "These bank details came with a request to change them.");

    private final String id;
    private final String words;

    Rule(String id, String words) {
      this.id = id;
      this.words = words;
    }
  }

  /**
   * Checks one document, without its attachments.
   *
   * @param supplier whom the enclosing mail claims to be from; without one, the suppliers that the
   *     text names are compared
   * @param requestedNearby whether another part of the same mail asks for a change
   * @param fraudulent whether a compact account number was confirmed as fraud
   */
  public static Result check(
      List<Block> blocks,
      TextFormat format,
      @Nullable String title,
      List<StructuredValue> values,
      @Nullable Supplier supplier,
      Suppliers suppliers,
      boolean requestedNearby,
      Predicate<String> fraudulent) {
    var context = new Context(format, supplier, suppliers, requestedNearby, fraudulent);
    // A struck account and its replacement may touch, so that reading comes first.
    var result = new Result(blocks, title, values, List.of(), List.of(), List.of());
    List<Block> apart = OtherReadings.APART.of(blocks);
    if (!apart.equals(blocks)) {
      result = checkAgain(result, apart, context);
    }
    result = checkAgain(result, result.blocks(), context);
    List<Block> inForce = OtherReadings.IN_FORCE.of(result.blocks());
    return inForce.equals(result.blocks()) ? result : checkAgain(result, inForce, context);
  }

  /** Adds what one reading of the blocks shows, unless that only repeats a request. */
  private static Result checkAgain(Result before, List<Block> reading, Context context) {
    Result found = checkReading(reading, before.title(), before.values(), context);
    if (found.findings().isEmpty() || (found.cuts().isEmpty() && !before.findings().isEmpty())) {
      return before;
    }
    return new Result(
        OtherReadings.withEdits(before.blocks(), reading, found.blocks()),
        found.title(),
        found.values(),
        Stream.concat(before.cuts().stream(), found.cuts().stream()).toList(),
        Stream.concat(before.findings().stream(), found.findings().stream()).toList(),
        Stream.concat(before.changes().stream(), found.changes().stream()).toList());
  }

  private static Result checkReading(
      List<Block> blocks, @Nullable String title, List<StructuredValue> values, Context context) {
    Supplier supplier = context.supplier();
    boolean requestedNearby = context.requestedNearby();
    var document = new FlatText(title, blocks, values, context.format() == TextFormat.JSON);
    List<Match<Cue>> anchors = Cue.ANCHORS.findAll(document.folded());
    List<Iban> ibans = Iban.findAll(document.folded());
    var details = new BankDetails(document, ibans, anchors);
    List<Supplier> claimed = List.of();
    if (supplier != null) {
      claimed = List.of(supplier);
    } else if (!ibans.isEmpty() || !anchors.isEmpty()) {
      claimed = context.suppliers().namedIn(document.folded());
    }
    Set<String> onRecord =
        claimed.stream().flatMap(one -> one.ibans().stream()).collect(Collectors.toSet());
    List<Range> requests =
        ChangeRequests.find(
            document.folded(), anchors, details.found(), at -> details.isPartOf(onRecord, at));
    requests.forEach(details::addUnlabelled);
    details.forget(onRecord);
    List<Range> unknownIbans =
        ibans.stream()
            .filter(iban -> !onRecord.isEmpty() && !onRecord.contains(iban.number()))
            .map(iban -> new Range(iban.start(), iban.end()))
            .toList();

    List<Range> frauds =
        details.found().values().stream()
            .filter(
                detail -> context.fraudulent().test(Folding.compact(detail.in(document.text()))))
            .toList();

    Rule rule = Rule.REQUEST;
    List<Range> passages = requests;
    if (requests.isEmpty() && !unknownIbans.isEmpty()) {
      boolean debited =
          !requestedNearby
              && frauds.isEmpty()
              && unknownIbans.stream()
                  .allMatch(at -> DirectDebits.isDebited(document.folded(), at));
      rule = debited ? Rule.DEBITED : Rule.OTHER_IBAN;
      passages = unknownIbans;
      if (debited) {
        details.found().values().retainAll(new HashSet<>(unknownIbans));
      }
    } else if (requests.isEmpty() && requestedNearby) {
      rule = Rule.NEARBY;
      passages = List.copyOf(details.found().values());
    }
    if (passages.isEmpty()) {
      rule = Rule.FRAUD;
      passages = frauds;
    }
    if (passages.isEmpty()) {
      return new Result(blocks, title, values, List.of(), List.of(), List.of());
    }

    Map<String, String> written = new LinkedHashMap<>();
    for (Range detail : details.found().values()) {
      written.putIfAbsent(Folding.compact(detail.in(document.text())), detail.in(document.text()));
    }
    details.addRepeats(written.keySet());
    Finding finding = finding(rule, document, passages.get(0), details);
    String passage =
        passages.stream()
            .map(stretch -> stretch.in(document.text()).strip())
            .distinct()
            .limit(MOST_PASSAGES)
            .collect(Collectors.joining("\n"));
    var cuts = new ArrayList<Cut>();
    written.values().forEach(detail -> cuts.add(new Cut(finding, detail, 1, false)));
    String id = claimed.size() == 1 ? claimed.get(0).id() : null;
    return new Result(
        document.maskedBlocks(details.found(), written.keySet()),
        document.maskedTitle(details.found()),
        document.maskedValues(details.found()),
        cuts,
        List.of(finding),
        rule == Rule.DEBITED
            ? List.of()
            : List.of(new PaymentChange(rule.id, id, List.copyOf(written.values()), passage)));
  }

  /** A file's or a sender's name, without the IBANs in it. */
  public static String withoutIbans(String name) {
    var masked = new StringBuilder(name);
    List<Iban> ibans = Iban.findAll(Folding.fold(name));
    for (int i = ibans.size() - 1; i >= 0; i--) {
      masked.replace(ibans.get(i).start(), ibans.get(i).end(), FlatText.MASK);
    }
    return masked.toString();
  }

  private static Finding finding(Rule rule, FlatText document, Range first, BankDetails details) {
    int masked = details.found().values().stream().mapToInt(at -> at.end() - at.start()).sum();
    return Finding.of(
            rule == Rule.DEBITED ? Finding.Kind.SECRET : Finding.Kind.PAYMENT_CHANGE,
            rule.id,
            masked == 0 ? Finding.Action.FLAGGED : Finding.Action.MASKED,
            document.locate(first.end() - 1),
            masked)
        .withMessage(
            rule.words + " It is unverified: change no record and pay nothing on its word.");
  }
}
