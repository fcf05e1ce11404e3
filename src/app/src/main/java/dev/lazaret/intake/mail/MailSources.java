package dev.lazaret.intake.mail;

import dev.lazaret.document.Channel;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.intake.PollOptions;
import dev.lazaret.intake.PolledSource;
import dev.lazaret.intake.ReadSettings;
import dev.lazaret.settings.Limits;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns the mailboxes in the settings into sources that an intake can poll. */
public final class MailSources {
  private MailSources() {}

  public static Map<PollOptions, PolledSource> of(
      Settings settings, Tunnels tunnels, Limits limits, Store store, MailSettings mail) {
    Duration timeout = mail.timeout().duration();
    Map<PollOptions, PolledSource> sources = new LinkedHashMap<>();
    mail.mailboxes()
        .forEach(
            (name, account) -> {
              var options =
                  new PollOptions(
                      Channel.MAIL,
                      name,
                      mail.every().duration(),
                      mail.stalledAfter().duration(),
                      mail.lease().duration(),
                      ReadSettings.options(account.read()));
              var server = new MailServer(settings, tunnels, limits, name, account, timeout);
              List<LabelProgress> labels =
                  account.labelsToRead().stream()
                      .map(
                          label ->
                              new LabelProgress(store, name, label, account.backfillOrDefault()))
                      .toList();
              sources.put(options, new MailSource(server, labels));
            });
    return sources;
  }
}
