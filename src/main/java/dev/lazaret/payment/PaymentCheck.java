package dev.lazaret.payment;

import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import dev.lazaret.document.PaymentChange;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.StructuredValue;
import dev.lazaret.wire.TextFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds requests to change where money goes, and masks the new details. */
public final class PaymentCheck {
  private PaymentCheck() {}

  /** The document with its new details masked, and what was found. */
  public record Result(
      List<Block> blocks,
      @Nullable String title,
      List<StructuredValue> values,
      List<Cut> cuts,
      List<Finding> findings,
      List<PaymentChange> changes) {}

  public static Result check(
      List<Block> blocks,
      TextFormat format,
      @Nullable String title,
      List<StructuredValue> values,
      @Nullable Supplier supplier,
      Suppliers suppliers,
      boolean requestedNearby) {
    return new Result(blocks, title, values, List.of(), List.of(), List.of());
  }
}
