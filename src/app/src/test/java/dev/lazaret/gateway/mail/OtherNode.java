package dev.lazaret.gateway.mail;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.gateway.ledger.Ledger;
import dev.lazaret.injection.Models;
import dev.lazaret.json.Json;
import dev.lazaret.pipeline.Routes;
import dev.lazaret.policy.LiveRules;
import dev.lazaret.settings.Home;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import java.nio.file.Path;
import java.util.List;

/**
 * Sends one mail from a process of its own. Its arguments are the home, a token and the request.
 */
final class OtherNode {
  private OtherNode() {}

  public static void main(String[] arguments) {
    Settings settings =
        Settings.load(new Home(Path.of(arguments[0]), Path.of(arguments[0], "cache")));
    Store store = Store.open(settings);
    new MailGateway(
            Routes.start(),
            settings,
            List.of(),
            store,
            new Ledger(store, settings),
            new LiveRules(settings, Models.NONE))
        .send(
            store.tasks().holderOf(arguments[1]).orElseThrow(),
            Json.read(arguments[2], ObjectNode.class));
  }
}
