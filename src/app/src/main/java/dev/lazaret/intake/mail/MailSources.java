package dev.lazaret.intake.mail;

import dev.lazaret.document.Channel;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.intake.PollOptions;
import dev.lazaret.intake.PolledSource;
import dev.lazaret.intake.ReadSettings;
import dev.lazaret.settings.Limits;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import java.util.LinkedHashMap;
import java.util.Map;

/** Turns the mailboxes in the settings into sources that an intake can poll. */
public final class MailSources {
  private MailSources() {}

  public static Map<PollOptions, PolledSource> of(
      Settings settings, Tunnels tunnels, Limits limits, Store store, MailSettings mail) {
    Map<PollOptions, PolledSource> inlets = new LinkedHashMap<>();
    mail.mailboxes()
        .forEach(
            (name, account) ->
                inlets.put(
                    new PollOptions(
                        Channel.MAIL,
                        name,
                        mail.every().duration(),
                        mail.stalledAfter().duration(),
                        mail.lease().duration(),
                        ReadSettings.options(account.read())),
                    new MailSource(
                        new MailServer(
                            settings, tunnels, limits, name, account, mail.timeout().duration()),
                        account.labelsToRead().stream()
                            .map(
                                label ->
                                    new LabelProgress(
                                        store, name, label, account.backfillOrDefault()))
                            .toList())));
    return inlets;
  }
}
