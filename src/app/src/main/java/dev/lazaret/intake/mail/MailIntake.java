package dev.lazaret.intake.mail;

import dev.lazaret.document.Channel;
import dev.lazaret.intake.Intake;
import dev.lazaret.intake.PollOptions;
import dev.lazaret.intake.PolledSource;
import dev.lazaret.intake.ReadSettings;
import dev.lazaret.pipeline.Station;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the mailboxes of the settings. */
public final class MailIntake {
  private MailIntake() {}

  public static Intake start(Station station) {
    return start(station, MailSettings.from(station.settings()));
  }

  static Intake start(Station station, MailSettings mail) {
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
                        new MailServer(station, name, account, mail.timeout().duration()),
                        account.labelsToRead().stream()
                            .map(
                                label ->
                                    new LabelProgress(
                                        station.store(), name, label, account.backfillOrDefault()))
                            .toList())));
    return new Intake(station, inlets);
  }
}
