package dev.lazaret.gateway.policy;

import dev.lazaret.payment.Suppliers;
import dev.lazaret.store.Holdings;
import dev.lazaret.store.Holdings.SupplierDocuments;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The dangerous three: outside content, confidential data and a way out. A task that has read the
 * first two needs an approval for the third, whatever it means to send.
 */
public final class ConfidentialReads {
  private ConfidentialReads() {}

  /** The recipients are mail addresses or suppliers' IBANs. With none, anyone may get the call. */
  public static List<Objection> ofSending(Holdings read, List<String> recipients) {
    return objections(
        read,
        read.suppliers().stream()
            .filter(
                held ->
                    recipients.isEmpty()
                        || !recipients.stream().allMatch(to -> mayHave(to, held, read)))
            .toList());
  }

  private static boolean mayHave(String recipient, SupplierDocuments held, Holdings read) {
    return held.supplier().ibans().contains(recipient)
        || held.belongTo(recipient)
        || read.colleagues().contains(recipient);
  }

  /** A supplier's documents hold a fetch only if the host is another supplier's. */
  public static List<Objection> ofFetching(Holdings read, Suppliers onRecord, String host) {
    boolean ofSupplier =
        onRecord.all().stream()
            .anyMatch(one -> new SupplierDocuments(one, List.of()).belongTo(host));
    return objections(read, ofSupplier ? read.suppliersOtherThan(List.of(host)) : List.of());
  }

  private static List<Objection> objections(Holdings read, List<SupplierDocuments> others) {
    List<Objection> found = new ArrayList<>();
    if (read.outside() && read.confidential()) {
      found.add(
          Objection.hold(
              "confidential.tool",
              "This task has read outside content, and confidential data from %s."
                  .formatted(String.join(", ", read.confidentialTools()))));
    }
    if (!others.isEmpty()) {
      String names =
          others.stream().map(held -> held.supplier().name()).collect(Collectors.joining(", "));
      found.add(
          Objection.hold(
                  "confidential.supplier",
                  "This task has read documents of %s, which others must not have."
                      .formatted(names))
              .from(others.stream().flatMap(held -> held.documents().stream()).toList()));
    }
    return found;
  }
}
