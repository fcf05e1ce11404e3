package dev.lazaret.cli;

import dev.lazaret.access.Account;
import dev.lazaret.access.Actor;
import dev.lazaret.access.Issued;
import dev.lazaret.access.Role;
import dev.lazaret.json.Json;
import dev.lazaret.store.Store;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "account",
    description = "Manages the accounts of people and orchestrators.",
    subcommands = {
      AccountCommand.Add.class,
      AccountCommand.ListAll.class,
      AccountCommand.Revoke.class
    })
final class AccountCommand {
  @Command(name = "add", description = "Adds an account, and prints its token once.")
  static final class Add extends StoreAction {
    @Parameters(paramLabel = "NAME", description = "The name that the audit log shows.")
    private String name;

    @Option(
        names = "--role",
        required = true,
        split = ",",
        paramLabel = "ROLE",
        description = "issuer, operator, reviewer, finance or approver.")
    private Set<Role> roles;

    @Override
    void run(Store store) {
      Issued<Account> issued = store.accounts().add(name, roles, Actor.local());
      sayJson(
          Json.MAPPER
              .createObjectNode()
              .put("account", issued.value().name())
              .putPOJO("roles", issued.value().roles())
              .put("token", issued.token()));
    }
  }

  @Command(name = "list", description = "Lists the accounts.")
  static final class ListAll extends ListCommand {
    @Option(names = "--all", description = "Include revoked accounts.")
    private boolean all;

    @Override
    void run(Store store) {
      table(
          store.accounts().list(all),
          "There are no accounts. 'lazaret account add' makes one.",
          "NAME ROLES CREATED REVOKED",
          account ->
              cells(account.name(), account.roles(), account.createdAt(), account.revokedAt()));
    }
  }

  @Command(name = "revoke", description = "Ends an account's token and sessions at once.")
  static final class Revoke extends StoreAction {
    @Parameters(paramLabel = "NAME", description = "The account's name.")
    private String name;

    @Override
    void run(Store store) {
      store.accounts().revoke(name, Actor.local());
      say("The account " + name + " is revoked.");
    }
  }
}
