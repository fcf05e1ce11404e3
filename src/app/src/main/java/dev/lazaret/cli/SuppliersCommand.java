package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.policy.SupplierCsv;
import dev.lazaret.store.Store;
import dev.lazaret.store.SupplierStore;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "suppliers",
    description = "Keeps the suppliers that senders and bank details are checked against.",
    subcommands = {SuppliersCommand.Import.class, SuppliersCommand.ListAll.class})
final class SuppliersCommand {
  @Command(name = "import", description = "Adds suppliers from a CSV file, or updates them by id.")
  static final class Import extends StoreAction {
    @Parameters(paramLabel = "FILE", description = "Ids, addresses, domains and IBANs.")
    private Path file;

    @Option(names = "--replace", description = "Remove the suppliers that are not in the file.")
    private boolean replace;

    @Override
    void run(Store store) {
      SupplierStore.Change change =
          store.suppliers().put(SupplierCsv.read(file), replace, Actor.local());
      say(
          "%s added, %s changed, %s removed; %s on record."
              .formatted(change.added(), change.changed(), change.removed(), change.total()));
    }
  }

  @Command(name = "list", description = "Lists the suppliers on record.")
  static final class ListAll extends ListCommand {
    @Override
    void run(Store store) {
      table(
          store.suppliers().all().all(),
          "There are no suppliers. 'lazaret suppliers import FILE' adds them.",
          "ID NAME ADDRESSES DOMAINS IBANS",
          supplier ->
              cells(
                  supplier.id(),
                  supplier.name(),
                  supplier.addresses(),
                  supplier.domains(),
                  supplier.ibans()));
    }
  }
}
