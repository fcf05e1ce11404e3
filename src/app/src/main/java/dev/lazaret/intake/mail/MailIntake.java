package dev.lazaret.intake.mail;

import dev.lazaret.document.Channel;
import dev.lazaret.intake.Inlet;
import dev.lazaret.intake.Intake;
import dev.lazaret.intake.Polling;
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
    Map<Polling, Inlet> inlets = new LinkedHashMap<>();
    mail.mailboxes()
        .forEach(
            (name, account) ->
                inlets.put(
                    new Polling(
                        Channel.MAIL,
                        name,
                        mail.every().duration(),
                        mail.stalledAfter().duration(),
                        mail.lease().duration(),
                        ReadSettings.options(account.read())),
                    new MailInlet(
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
