package dev.lazaret.store;

import dev.lazaret.document.Channel;
import dev.lazaret.json.Json;
import dev.lazaret.payment.Iban;
import dev.lazaret.payment.Supplier;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.text.Folding;
import dev.lazaret.wire.Block;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whose document a file is where no sender says so: that of each supplier whom it names. */
final class NamedSuppliers {
  /** A letterhead, a signature and a footer all come within the first pages. */
  private static final int SEARCHED = 50_000;

  private NamedSuppliers() {}

  /** The suppliers' ids as JSON, or null. A web page that names a supplier is not theirs. */
  static @Nullable String in(RecordedFile part, Suppliers suppliers) {
    if (suppliers.all().isEmpty() || part.arrival().channel() == Channel.WEB) {
      return null;
    }
    var start = new StringBuilder();
    for (Block block : part.outcome().evidence().blocks()) {
      if (start.length() >= SEARCHED) {
        break;
      }
      String text =
          block instanceof Block.Table table && table.rows().size() > 500
              ? new Block.Table(table.rows().subList(0, 500), table.place()).text()
              : block.text();
      start.append(text, 0, Math.min(text.length(), SEARCHED)).append('\n');
    }
    String folded = Folding.fold(start.toString());
    List<String> ids =
        Stream.concat(
                suppliers.namedIn(folded).stream(),
                Iban.findAll(folded).stream()
                    .flatMap(iban -> suppliers.withIban(iban.number()).stream()))
            .map(Supplier::id)
            .distinct()
            .toList();
    return ids.isEmpty() ? null : Json.write(ids);
  }
}
