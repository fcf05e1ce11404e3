package dev.lazaret.analysis;

import dev.lazaret.document.Finding;
import dev.lazaret.document.Mail;
import dev.lazaret.payment.AccountNumbers;
import dev.lazaret.payment.PaymentCheck;
import dev.lazaret.text.InvisibleCharacters;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Span;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Masks new bank details, and notes the request for finance. It runs before neutralising, so that a
 * request inside an injection still reaches finance.
 */
public final class CheckPayment {
  private static final String OUTSIDE_TEXT =
      "A name, header or link had an account that finance confirmed as fraud.";

  private CheckPayment() {}

  public static Analysis apply(Analysis file, Policy policy) {
    Analysis checked = check(file, policy, false);
    if (policy.anyConfirmed()) {
      checked = maskFraudOutsideText(checked, policy.decisions().fraudulent());
    }
    return checked.notes().paymentChanges().isEmpty() ? checked : checked.withChangeRequested();
  }

  /** Masks the details that came in a link, or in another part of a mail than the request. */
  public static Analysis maskRelatedDetails(Analysis file, Policy policy) {
    if (!file.changeRequested()) {
      return file;
    }
    boolean bodyIsChecked =
        file.notes().findings().stream()
            .anyMatch(
                one ->
                    one.kind() == Finding.Kind.PAYMENT_CHANGE
                        && !OUTSIDE_TEXT.equals(one.message()));
    Analysis checked = bodyIsChecked ? file : check(file, policy, true);
    CheckedContent content = checked.content();
    return checked.with(
        content.with(withoutLinksTo(account -> true, content.blocks()), content.mail()),
        checked.notes().builder());
  }

  private static boolean hasAccount(String text, Predicate<String> account) {
    String visible = InvisibleCharacters.strip(text, hidden -> {});
    return AccountNumbers.hasIban(visible.replace("%20", " "), account);
  }

  private static List<Block> withoutLinksTo(Predicate<String> account, List<Block> blocks) {
    Predicate<Span> linked = span -> span.link() != null && hasAccount(span.link(), account);
    UnaryOperator<List<Span>> unlinked =
        spans ->
            spans.stream().noneMatch(linked)
                ? spans
                : spans.stream()
                    .map(span -> linked.test(span) ? span.withLink(null) : span)
                    .toList();
    return blocks.stream().map(block -> block.mapSpans(unlinked)).toList();
  }

  private static Analysis check(Analysis file, Policy policy, boolean requestedNearby) {
    CheckedContent content = file.content();
    PaymentCheck.Result result =
        PaymentCheck.check(
            content.blocks(),
            content.reading().textFormat(),
            content.title(),
            content.values(),
            file.origin().supplier(),
            policy.suppliers(),
            requestedNearby,
            policy.decisions().fraudulent());
    if (result.findings().isEmpty()) {
      return file;
    }
    Notes.Builder notes = file.notes().builder();
    if (policy.decisions().unmasked(file.origin().digests(), result.changes())) {
      result.findings().forEach(finding -> notes.findings.add(withoutMask(finding)));
      return file.with(content, notes);
    }
    notes.findings.addAll(result.findings());
    notes.cuts.addAll(result.cuts());
    notes.paymentChanges.addAll(result.changes());
    return file.with(
        new CheckedContent(
            content.reading(), result.blocks(), result.title(), result.values(), content.mail()),
        notes);
  }

  /** Drops the links to an account that is confirmed as fraud, and masks it in the headers. */
  private static Analysis maskFraudOutsideText(Analysis file, Predicate<String> fraudulent) {
    Predicate<String> hasFraud = text -> hasAccount(text, fraudulent);
    CheckedContent content = file.content();
    Mail mail = content.mail();
    CheckedContent masked =
        content.with(
            withoutLinksTo(fraudulent, content.blocks()),
            mail == null
                ? null
                : mail.mapStrings(
                    text -> hasFraud.test(text) ? PaymentCheck.withoutIbans(text) : text));
    if (masked.equals(content) && !hasFraud.test(file.origin().arrival().name())) {
      return file;
    }
    Notes.Builder notes = file.notes().builder();
    if (notes.paymentChanges.isEmpty()) {
      notes.findings.add(
          Finding.of(
                  Finding.Kind.PAYMENT_CHANGE,
                  "payment.confirmed-fraud",
                  Finding.Action.MASKED,
                  null,
                  0)
              .withMessage(OUTSIDE_TEXT));
    }
    return file.with(masked, notes).withChangeRequested();
  }

  private static Finding withoutMask(Finding masked) {
    return Finding.of(masked.kind(), masked.rule(), Finding.Action.FLAGGED, masked.location(), 0)
        .withMessage("Finance released these bank details. Lazaret has not verified them.");
  }

  /** A name or a header, without its IBANs where a change is asked for. */
  static String masked(String text, Analysis file) {
    return file.changeRequested() ? PaymentCheck.withoutIbans(text) : text;
  }
}
