package dev.lazaret.gateway.mail;

import dev.lazaret.egress.EgressException;
import dev.lazaret.egress.EgressSettings;
import dev.lazaret.egress.TrustedCertificates;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.gateway.ledger.CallOutcome;
import dev.lazaret.load.Cancellation;
import dev.lazaret.oauth.AccessTokens;
import dev.lazaret.oauth.OauthException;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.lang.ref.Reference;
import java.net.Socket;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Hands a message to the operator's SMTP server. Until the final dot is sent, the server has
 * delivered nothing and a failure can be retried. After it, only an answer says what happened.
 */
final class SmtpSender implements AutoCloseable {
  private static final int POSITIVE = 2;
  private static final int AUTHENTICATION_REQUIRED = 530;

  /** What came of an attempt, in our own words. The server's words could repeat a credential. */
  record Attempt(CallOutcome outcome, String message, boolean temporary) {}

  private final Settings settings;
  private final OutboundSettings.Smtp smtp;
  private final String sender;
  private final Tunnels tunnels;
  private final SSLSocketFactory trust;
  private final @Nullable AccessTokens tokens;

  /** A server on loopback is opened for mail alone, so no fetch can reach it. */
  SmtpSender(Settings settings, OutboundSettings outbound, List<HostPort> allowAddresses) {
    this.settings = settings;
    smtp = outbound.smtp();
    sender = outbound.sender();
    List<HostPort> opened =
        Stream.concat(
                allowAddresses.stream(),
                Stream.of(smtp.address()).filter(OutboundSettings::isLoopback))
            .toList();
    tunnels = new Tunnels(settings, EgressSettings.from(settings, opened));
    trust = TrustedCertificates.in(settings, smtp.trust());
    tokens =
        smtp.oauth() == null
            ? null
            : new AccessTokens(
                settings,
                tunnels,
                "outbound",
                "outbound.smtp.oauth",
                smtp.oauth(),
                smtp.timeout().duration());
  }

  /** All recipients get the message, or none does. */
  Attempt send(List<String> recipients, byte[] message) {
    Attempt last = attempt(recipients, message);
    for (int made = 1; last.temporary() && made < smtp.attempts(); made++) {
      long pause = smtp.retryAfter().duration().toMillis() << (made - 1);
      try {
        Cancellation.await(() -> Thread.sleep(pause));
      } catch (InterruptedException callerGone) {
        break;
      }
      last = attempt(recipients, message);
    }
    return last;
  }

  private Attempt attempt(List<String> recipients, byte[] message) {
    Socket tunnel = null;
    try {
      SmtpConnection.Login login = login();
      tunnel = tunnels.open(smtp.address(), "outbound", smtp.timeout().duration());
      return converse(tunnel, login, recipients, message);
    } catch (EgressException e) {
      return notSent("The mail server was not reached. " + e.getMessage(), !e.refusal().blocked());
    } catch (SSLException e) {
      return notSent(
          "TLS with the mail server failed. An operator must check outbound.smtp.tls and trust.",
          false);
    } catch (OauthException | UsageException e) {
      LoggerFactory.getLogger(SmtpSender.class)
          .error("No credential for outbound.smtp. {}", e.getMessage());
      return notSent(
          "The mail server's credential is not available. An operator finds the cause in the log.",
          false);
    } catch (IOException | UnavailableException e) {
      return notSent("The connection to the mail server failed.", true);
    } finally {
      // A failure to close must not turn a delivered mail into one to retry.
      IOUtils.closeQuietly(tunnel);
    }
  }

  private SmtpConnection.@Nullable Login login() {
    String user = Objects.requireNonNullElse(smtp.user(), sender);
    if (tokens != null) {
      return new SmtpConnection.Login(user, tokens.current(), true);
    }
    return smtp.password() == null
        ? null
        : new SmtpConnection.Login(user, smtp.password().reveal(settings), false);
  }

  private Attempt converse(
      Socket tunnel, SmtpConnection.@Nullable Login login, List<String> recipients, byte[] message)
      throws IOException {
    boolean starttls = smtp.tls() == OutboundSettings.Tls.STARTTLS;
    var clear = new SmtpConnection(MailAddresses.domain(sender), null, false);
    var server = new SmtpConnection(MailAddresses.domain(sender), login, starttls);
    try {
      if (starttls) {
        // Whatever else the server has sent in the clear is dropped with this reader.
        clear.connect(tunnel);
        if (!clear.supportsExtension("STARTTLS") || clear.ask("STARTTLS") != POSITIVE) {
          return notSent(
              "The mail server does not offer STARTTLS. An operator must check outbound.smtp.",
              clear.code() / 100 == 4);
        }
      }
      server.connect(
          smtp.tls() == OutboundSettings.Tls.NONE
              ? tunnel
              : Tunnels.secure(tunnel, smtp.address(), trust));
      return transfer(server, recipients, message);
    } catch (AuthenticationFailedException e) {
      if (tokens != null) {
        tokens.discard();
      }
      return notSent(
          "The mail server refused the sign-in. An operator must check outbound.smtp.",
          server.code() < 0 || server.code() / 100 == 4);
    } catch (MessagingException e) {
      return notSent("The mail server broke off, or was not ready.", true);
    } finally {
      // The library closes the socket of a connection that is collected.
      Reference.reachabilityFence(clear);
    }
  }

  private Attempt transfer(SmtpConnection server, List<String> recipients, byte[] message)
      throws MessagingException, IOException {
    if (server.ask("MAIL FROM:<" + sender + ">") != POSITIVE) {
      return notSent(
          "The mail server refused our address (SMTP %s). An operator must check outbound.from and the sign-in."
              .formatted(server.code()),
          server.code() < 500);
    }
    for (String recipient : recipients) {
      if (server.ask("RCPT TO:<" + recipient + ">") != POSITIVE) {
        return refused(server.code(), "the recipient " + recipient);
      }
    }
    if (!server.write(message)) {
      return refused(server.code(), "the mail");
    }
    int answer = askQuietly(server, ".");
    if (answer == POSITIVE) {
      askQuietly(server, "QUIT");
      return new Attempt(CallOutcome.DONE, "The mail was sent.", false);
    }
    return answer == 4 || answer == 5
        ? refused(server.code(), "the mail")
        : new Attempt(
            CallOutcome.UNCERTAIN,
            "The mail server did not answer after it had the mail, so it is uncertain whether it was sent. Do not send it in other words: a person must check.",
            false);
  }

  private static int askQuietly(SmtpConnection server, String command) {
    try {
      return server.ask(command);
    } catch (MessagingException noAnswer) {
      return 0;
    }
  }

  private static Attempt refused(int code, String what) {
    if (code < 500 || code == AUTHENTICATION_REQUIRED) {
      return notSent(
          "The mail server did not take %s (SMTP %s).".formatted(what, code), code < 500);
    }
    return new Attempt(
        CallOutcome.FAILED,
        "Nothing was sent. The mail server refused %s for good (SMTP %s).".formatted(what, code),
        false);
  }

  private static Attempt notSent(String cause, boolean temporary) {
    return new Attempt(
        CallOutcome.NOT_SENT,
        "Nothing was sent. " + cause + (temporary ? " Repeat the call later." : ""),
        temporary);
  }

  @Override
  public void close() {
    tunnels.close();
  }
}
