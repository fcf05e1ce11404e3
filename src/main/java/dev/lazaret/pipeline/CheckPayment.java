package dev.lazaret.pipeline;

import dev.lazaret.payment.PaymentCheck;
import dev.lazaret.payment.Suppliers;
import java.util.function.Supplier;

/**
 * Masks new bank details and queues the request. It runs before neutralising, so that a request
 * inside an injection still reaches the queue.
 */
record CheckPayment(Supplier<Suppliers> suppliers) implements Step {
  @Override
  public void apply(Passage passage) {
    PaymentCheck.Result result =
        PaymentCheck.check(
            passage.blocks,
            passage.reading().textFormat(),
            passage.title,
            passage.values,
            passage.supplier,
            suppliers.get(),
            requestedAround(passage));
    passage.findings.addAll(result.findings());
    if (!passage.released) {
      passage.blocks = result.blocks();
      passage.title = result.title();
      passage.values = result.values();
      passage.cuts.addAll(result.cuts());
      passage.paymentChanges.addAll(result.changes());
    }
  }

  private static boolean requestedAround(Passage passage) {
    Passage parent = passage.parent;
    return parent != null && (!parent.paymentChanges.isEmpty() || requestedAround(parent));
  }
}
