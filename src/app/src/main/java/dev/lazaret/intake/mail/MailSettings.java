package dev.lazaret.intake.mail;

import dev.lazaret.error.UsageException;
import dev.lazaret.intake.ReadSettings;
import dev.lazaret.oauth.OauthSettings;
import dev.lazaret.sender.SenderSettings;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import dev.lazaret.settings.TimeSpan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code mail} of the settings.
 *
 * @param timeout for connecting, and for each answer
 */
public record MailSettings(
    TimeSpan every,
    TimeSpan timeout,
    TimeSpan stalledAfter,
    TimeSpan lease,
    Map<String, Account> mailboxes) {
  private static final MailSettings DEFAULT =
      new MailSettings(
          TimeSpan.parse("30s"),
          TimeSpan.parse("60s"),
          TimeSpan.parse("15m"),
          TimeSpan.parse("15s"),
          Map.of());

  private static final int TLS_PORT = 993;
  private static final int STARTTLS_PORT = 143;

  /**
   * One mailbox.
   *
   * @param trust a PEM file of the certificates to believe, in place of Java's
   */
  public record Account(
      String host,
      @Nullable Integer port,
      boolean starttls,
      @Nullable String trust,
      String user,
      @Nullable Secret password,
      @Nullable OauthSettings oauth,
      @Nullable List<String> labels,
      @Nullable Backfill backfill,
      @Nullable ReadSettings read) {
    public HostPort address() {
      return new HostPort(
          host, Objects.requireNonNullElse(port, starttls ? STARTTLS_PORT : TLS_PORT));
    }

    public List<String> labelsToRead() {
      // IMAP takes the inbox's name, and no other, in any letter case.
      return labels == null
          ? List.of("INBOX")
          : labels.stream()
              .map(label -> label.replaceFirst("(?i)^inbox$", "INBOX"))
              .distinct()
              .toList();
    }

    Backfill backfillOrDefault() {
      return backfill == null ? new Backfill(null, null) : backfill;
    }
  }

  /** How much of what a label already holds is read, when it is first polled. */
  public record Backfill(@Nullable Integer messages, @Nullable TimeSpan age) {
    int most() {
      return messages == null ? 200 : messages;
    }

    Duration oldest() {
      return age == null ? Duration.ofDays(7) : age.duration();
    }
  }

  public static MailSettings from(Settings settings) {
    MailSettings mail = settings.section("mail", MailSettings.class, DEFAULT);
    for (String name : trustedServers(settings).keySet()) {
      if (!mail.mailboxes.isEmpty() && !mail.mailboxes.containsKey(name)) {
        throw new UsageException(
            "senders.mailboxes names '"
                + name
                + "', which is not in mail.mailboxes. Use the same name in both.");
      }
    }
    return mail;
  }

  /** By mailbox, the server whose Authentication-Results are believed. */
  public static Map<String, SenderSettings.Server> trustedServers(Settings settings) {
    return settings
        .section("senders", SenderSettings.class, new SenderSettings(Map.of()))
        .mailboxes();
  }
}
