package dev.lazaret.cli;

import dev.lazaret.app.Application;
import dev.lazaret.error.UsageException;
import dev.lazaret.intake.SourceException;
import dev.lazaret.intake.mail.MailSettings;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "mail",
    description = "Works with the mailboxes of the settings.",
    subcommands = MailCommand.Check.class)
final class MailCommand {
  @Command(
      name = "check",
      description =
          "Signs in and previews the latest messages, sanitized. It changes nothing in the mailbox, and stores no mail.")
  static final class Check extends BaseCommand {
    @Mixin private PipelineOptions pipelineOptions;

    @Option(
        names = "--format",
        paramLabel = "markdown|json",
        description = "Fenced text, or one JSON document a line. Default: markdown.")
    private DocumentPrinter.Format format = DocumentPrinter.Format.MARKDOWN;

    @Option(
        names = "--count",
        paramLabel = "N",
        description = "Messages from each mailbox; 0 only signs in. Default: 5.")
    private int count = 5;

    @Parameters(paramLabel = "MAILBOX", description = "Names in mail.mailboxes. Default: all.")
    private List<String> asked = new ArrayList<>();

    @Override
    public Integer call() {
      Map<String, MailSettings.Account> accounts =
          chosen(MailSettings.from(pipelineOptions.settings()).mailboxes());
      var printer = new DocumentPrinter(format, out(), err());
      boolean allWell = true;
      try (Application application =
          pipelineOptions.open(
              SandboxFactory.Usage.call(Math.max(1, count * accounts.size()), false), err())) {
        for (Map.Entry<String, MailSettings.Account> mailbox : accounts.entrySet()) {
          allWell &= check(application, mailbox.getKey(), mailbox.getValue(), printer);
        }
      }
      return allWell ? printer.status() : ExitStatus.USAGE_ERROR;
    }

    private Map<String, MailSettings.Account> chosen(Map<String, MailSettings.Account> all) {
      if (count < 0) {
        throw new UsageException("--count cannot be negative. Give 0 or more.");
      }
      if (all.isEmpty()) {
        throw new UsageException(
            "There is no mailbox. Add one under mail.mailboxes in "
                + pipelineOptions.settings().path(Settings.FILE_NAME)
                + "; docs/intake.md has examples.");
      }
      if (!all.keySet().containsAll(asked)) {
        throw new UsageException(
            "There is no such mailbox. The settings have: "
                + String.join(", ", all.keySet())
                + ".");
      }
      Map<String, MailSettings.Account> chosen = new LinkedHashMap<>(all);
      chosen.keySet().removeIf(name -> !asked.isEmpty() && !asked.contains(name));
      return chosen;
    }

    private boolean check(
        Application application,
        String name,
        MailSettings.Account account,
        DocumentPrinter printer) {
      try (var preview = application.previewMailbox(name, account)) {
        String labels = String.join(", ", preview.labels());
        report(
            name,
            "Signed in to %s as %s. Its labels: %s."
                .formatted(account.address(), account.user(), labels));
        account
            .labelsToRead()
            .forEach(
                label -> report(name, "Messages in " + label + ": " + preview.count(label) + "."));
        if (!MailSettings.trustedServers(application.settings()).containsKey(name)) {
          report(
              name,
              "SPF, DKIM and DMARC results are ignored. To use your server's, set senders.mailboxes."
                  + name
                  + ".");
        }
        preview.show(account.labelsToRead(), count, printer::print);
        return true;
      } catch (SourceException failure) {
        report(name, String.valueOf(failure.getMessage()));
        return false;
      }
    }

    private void report(String mailbox, String words) {
      err().println(Terminal.escape(mailbox + ": " + words));
    }
  }
}
