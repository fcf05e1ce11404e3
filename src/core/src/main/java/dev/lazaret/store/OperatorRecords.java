package dev.lazaret.store;

import dev.lazaret.access.CanonicalNames;
import dev.lazaret.access.Task;
import dev.lazaret.payment.Supplier;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.ValueOrigin.RecordKind;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks a value up in what the operator has on record. The whole value must match, so a list that
 * hides a stranger behind a known address does not.
 *
 * @param ownAddress the address that we send mail from, if any
 */
record OperatorRecords(@Nullable String ownAddress) {
  private static final Pattern NAMED_ADDRESS = Pattern.compile("[\\p{L} .'-]*+<([^<>\\s]++)>");

  /** The one key of the section {@code outbound} that is needed here. */
  record Sender(@Nullable String from) {}

  static OperatorRecords from(Settings settings) {
    String from = settings.section("outbound", Sender.class, new Sender(null)).from();
    return new OperatorRecords(from == null ? null : bare(from));
  }

  /**
   * Whether an address has exactly the domain of our sender or the principal, and is no supplier's.
   */
  boolean isColleague(String address, Task task, Suppliers suppliers) {
    List<String> ours =
        Stream.of(ownAddress, task.principal())
            .filter(one -> one != null && one.contains("@"))
            .map(CanonicalNames::address)
            .toList();
    // This leaves out public mail providers.
    List<String> domains = new Supplier("", "", ours, List.of(), List.of()).ownDomains();
    return domains.contains(address.substring(address.indexOf('@') + 1))
        && suppliers.all().stream().noneMatch(one -> Holdings.owns(one, address));
  }

  private static String bare(String mailbox) {
    Matcher named = NAMED_ADDRESS.matcher(mailbox);
    return CanonicalNames.address(named.matches() ? named.group(1) : mailbox);
  }

  @Nullable RecordKind find(String written, @Nullable Task task, Suppliers suppliers) {
    String value = written.strip();
    String address = bare(value);
    String iban = value.replaceAll("[ \\u00a0-]", "").toUpperCase(Locale.ROOT);
    if (suppliers.all().stream().anyMatch(one -> one.ibans().contains(iban))) {
      return RecordKind.SUPPLIER_ACCOUNT;
    }
    if (task != null && task.boundary().allowsRecipient(address)) {
      return RecordKind.RECIPIENT;
    }
    if (suppliers.all().stream()
        .anyMatch(
            one ->
                one.id().equals(value)
                    || one.name().equalsIgnoreCase(value)
                    || one.addresses().contains(address)
                    || one.domains().contains(address))) {
      return RecordKind.SUPPLIER;
    }
    if (task != null && task.boundary().bindings().containsValue(value)) {
      return RecordKind.BINDING;
    }
    boolean own =
        address.equalsIgnoreCase(ownAddress)
            || (task != null
                && address.contains("@")
                && address.equalsIgnoreCase(task.principal()));
    return own ? RecordKind.OWN : null;
  }
}
