package dev.lazaret.pipeline;

import dev.lazaret.document.Finding;
import dev.lazaret.payment.AccountNumbers;
import dev.lazaret.payment.PaymentCheck;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.store.Decisions;
import dev.lazaret.wire.Span;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Masks new bank details and queues the request. It runs before neutralising, so that a request
 * inside an injection still reaches the queue.
 */
record CheckPayment(Supplier<Suppliers> suppliers, Supplier<Decisions> decisions) implements Step {
  @Override
  public void apply(Passage passage) {
    check(passage, false);
    boolean outsideText = decisions.get().anyAccountBound() && maskFraudOutsideText(passage);
    if (outsideText || !passage.paymentChanges.isEmpty()) {
      // An archive or a mailbox file holds unrelated documents, and a mail does not.
      enclosing(passage)
          .filter(one -> one == passage || one.mail != null)
          .forEach(one -> one.paymentRequested = true);
    }
  }

  /** The step that masks the details which came in another part than the request. */
  Step related() {
    return passage -> {
      boolean found =
          passage.findings.stream().anyMatch(one -> one.kind() == Finding.Kind.PAYMENT_CHANGE);
      if (!found && isRequestedAround(passage)) {
        check(passage, true);
      }
    };
  }

  private void check(Passage passage, boolean requestedNearby) {
    PaymentCheck.Result result =
        PaymentCheck.check(
            passage.blocks,
            passage.reading().textFormat(),
            passage.title,
            passage.values,
            passage.supplier,
            suppliers.get(),
            requestedNearby,
            decisions.get().fraudulent());
    if (result.findings().isEmpty()) {
      return;
    }
    List<String> digests = enclosing(passage).map(one -> one.arrival.content().sha256()).toList();
    if (decisions.get().unmasked(digests, result.changes())) {
      result.findings().forEach(finding -> passage.findings.add(withoutMask(finding)));
      return;
    }
    passage.findings.addAll(result.findings());
    passage.blocks = result.blocks();
    passage.title = result.title();
    passage.values = result.values();
    passage.cuts.addAll(result.cuts());
    passage.paymentChanges.addAll(result.changes());
  }

  /** Drops the links to a confirmed account, and says whether they, a name or a header had one. */
  private boolean maskFraudOutsideText(Passage passage) {
    Predicate<String> fraudulent = decisions.get().fraudulent();
    var found = new AtomicBoolean();
    Predicate<String> hasFraud =
        text -> {
          boolean has = AccountNumbers.hasIban(text.replace("%20", " "), fraudulent);
          found.compareAndSet(false, has);
          return has;
        };
    UnaryOperator<Span> unlinked =
        span ->
            span.link() != null && hasFraud.test(span.link())
                ? new Span(span.text(), null, span.box())
                : span;
    passage.blocks =
        passage.blocks.stream()
            .map(
                block ->
                    block.mapSpans(
                        spans ->
                            spans.stream().anyMatch(span -> !unlinked.apply(span).equals(span))
                                ? spans.stream().map(unlinked).toList()
                                : spans))
            .toList();
    if (passage.mail != null) {
      passage.mail =
          passage.mail.mapStrings(
              text -> hasFraud.test(text) ? PaymentCheck.withoutIbans(text) : text);
    }
    if (!hasFraud.test(passage.arrival.name()) && !found.get()) {
      return false;
    }
    if (passage.paymentChanges.isEmpty()) {
      passage.findings.add(
          Finding.of(
                  Finding.Kind.PAYMENT_CHANGE,
                  "payment.confirmed-fraud",
                  Finding.Action.MASKED,
                  null,
                  0)
              .withMessage(
                  "A name, header or link had an account that finance confirmed as fraud."));
    }
    return true;
  }

  private static Finding withoutMask(Finding masked) {
    return Finding.of(masked.kind(), masked.rule(), Finding.Action.FLAGGED, masked.location(), 0)
        .withMessage("Finance released these bank details. Lazaret has not verified them.");
  }

  /** A name or a header, without its IBANs where a change is asked for. */
  static String masked(String text, Passage passage) {
    return isRequestedAround(passage) ? PaymentCheck.withoutIbans(text) : text;
  }

  /** Whether this file, or another part of its mail, asks for a change. */
  private static boolean isRequestedAround(Passage passage) {
    return enclosing(passage).anyMatch(one -> one.paymentRequested);
  }

  /** The file and those around it. */
  private static Stream<Passage> enclosing(Passage passage) {
    return Stream.iterate(passage, Objects::nonNull, one -> one.parent);
  }
}
