package dev.lazaret.intake.mail;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.Reason;
import dev.lazaret.egress.EgressException;
import dev.lazaret.egress.TrustedCertificates;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.intake.Arrivals;
import dev.lazaret.intake.SourceException;
import dev.lazaret.oauth.AccessTokens;
import dev.lazaret.oauth.OauthException;
import dev.lazaret.oauth.OauthSettings;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Limits;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.keys.Secrets;
import dev.lazaret.wire.Format;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.eclipse.angus.mail.iap.BadCommandException;
import org.eclipse.angus.mail.iap.CommandFailedException;
import org.eclipse.angus.mail.iap.ProtocolException;
import org.jspecify.annotations.Nullable;

/**
 * One configured mailbox: signs in through the proxy when it has to, and turns each fault into a
 * {@link SourceException}. It never repeats the server's words, which can quote a mail or a
 * credential.
 */
final class MailServer implements AutoCloseable {
  private static final Context READER = Context.local("mail");

  /** Directories lock an account after a few wrong passwords in a short time. */
  private static final Duration REFUSAL_PAUSE = Duration.ofMinutes(5);

  /** The response codes (RFC 5530) of a refusal that says nothing about the credential. */
  private static final Pattern TEMPORARY_FAULT = Pattern.compile("\\[(INUSE|SERVERBUG)]");

  private final Settings settings;
  private final Tunnels tunnels;
  private final Limits limits;
  private final String name;
  private final MailSettings.Account account;
  private final Duration timeout;
  private final SSLSocketFactory trust;
  private final @Nullable AccessTokens tokens;
  private final Throttling throttling = new Throttling();
  private @Nullable Imap connection;
  private String refusedDigest = "";
  private Instant refusedUntil = Instant.MIN;

  @FunctionalInterface
  interface ImapCall<T> {
    T run(Imap imap) throws ProtocolException;
  }

  /** Reads each secret once, so that a missing one stops the start. */
  MailServer(
      Settings settings,
      Tunnels tunnels,
      Limits limits,
      String name,
      MailSettings.Account account,
      Duration timeout) {
    this.settings = settings;
    this.tunnels = tunnels;
    this.limits = limits;
    this.name = name;
    this.account = account;
    this.timeout = timeout;
    trust = TrustedCertificates.in(settings, account.trust());
    OauthSettings oauth = account.oauth();
    tokens =
        oauth == null
            ? null
            : new AccessTokens(
                settings, tunnels, name, "mail.mailboxes." + name + ".oauth", oauth, timeout);
    (oauth == null
            ? Stream.of(account.password())
            : Stream.of(oauth.clientSecret(), oauth.refreshToken()))
        .filter(Objects::nonNull)
        .forEach(secret -> secret.reveal(settings));
  }

  /** Servers end connections that are idle, or whose token has expired. */
  void dropIfDead() {
    obeyThrottling();
    if (connection != null && !connection.answers()) {
      close();
    }
  }

  /** Asks about a label. If the server refuses, the other labels can still be read. */
  <T> T about(String label, ImapCall<T> call) {
    try {
      return call.run(imap());
    } catch (CommandFailedException | BadCommandException e) {
      obeyThrottling();
      throw SourceException.ofOneItem(
          "label",
          "The server does not open the label '"
              + label
              + "'. 'lazaret mail check' lists those that it has.");
    } catch (ProtocolException e) {
      throw broken();
    }
  }

  /** The message as an arrival without a key; empty if it is no longer there. */
  Optional<Arrival> download(Imap.Label label, long uid) {
    try {
      InputStream bytes = imap().message(label, uid);
      return Optional.of(
          from(label, Arrivals.read(Channel.MAIL, nameOf(label, uid), bytes, READER, limits)));
    } catch (Imap.Gone e) {
      return Optional.empty();
    } catch (IOException | ProtocolException e) {
      obeyThrottling();
      if (e.getCause() instanceof CommandFailedException
          || e.getCause() instanceof BadCommandException) {
        throw SourceException.ofOneItem(
            "message",
            "The server does not hand over "
                + nameOf(label, uid)
                + ". Open it in a mail client, and move it out and back in.");
      }
      throw broken();
    }
  }

  Arrival refused(Imap.Label label, long uid, Reason why) {
    return from(label, Arrival.refused(Channel.MAIL, nameOf(label, uid), READER, why));
  }

  private Arrival from(Imap.Label label, Arrival arrival) {
    return arrival
        .declaredAs(Format.EML.mediaType())
        .mailedTo(new Arrival.Mailed(name, label.name()));
  }

  private String nameOf(Imap.Label label, long uid) {
    return name + "/" + label.name() + "/" + uid + ".eml";
  }

  /**
   * Also closes the connection, since Microsoft 365 keeps refusing a connection that it has
   * throttled.
   */
  private void obeyThrottling() {
    try {
      throttling.check();
    } catch (SourceException throttled) {
      close();
      throw throttled;
    }
  }

  private Imap imap() {
    obeyThrottling();
    if (connection == null) {
      boolean oldToken = tokens != null && tokens.hasCurrent();
      connection = signIn();
      if (connection == null && oldToken) {
        connection = signIn();
      }
    }
    if (connection == null) {
      throw SourceException.general(
          "sign-in",
          account.address()
              + " refused the sign-in. Check the user and "
              + (tokens == null
                  ? "the password; Gmail needs an app password, and Microsoft 365 needs oauth."
                  : "the application's permission to use IMAP on this mailbox."));
    }
    return connection;
  }

  /** A signed-in connection, or null if the credential is refused. */
  private @Nullable Imap signIn() {
    String password = account.password() == null ? "" : account.password().reveal(settings);
    if (Instant.now().isBefore(refusedUntil) && Secrets.sha256(password).equals(refusedDigest)) {
      return null;
    }
    boolean oldToken = tokens != null && tokens.hasCurrent();
    String token;
    try {
      token = tokens == null ? null : tokens.current();
    } catch (OauthException e) {
      throw SourceException.general(e.code(), String.valueOf(e.getMessage()));
    }
    connection = connect();
    try {
      if (token == null) {
        connection.signIn(account.user(), password);
      } else {
        connection.signInWithToken(account.user(), token);
      }
      return connection;
    } catch (CommandFailedException | BadCommandException e) {
      obeyThrottling();
      if (TEMPORARY_FAULT.matcher(String.valueOf(e.getMessage())).find()) {
        throw broken();
      }
      close();
      if (tokens != null) {
        tokens.discard();
      }
      refusedDigest = Secrets.sha256(password);
      refusedUntil = oldToken ? Instant.MIN : Instant.now().plus(REFUSAL_PAUSE);
      return null;
    } catch (ProtocolException e) {
      throw broken();
    }
  }

  private Imap connect() {
    HostPort address = account.address();
    try {
      Socket tunnel = tunnels.open(address, "mail", timeout);
      try {
        return Imap.over(tunnel, address, account.starttls(), trust, throttling);
      } catch (IOException | ProtocolException e) {
        tunnel.close();
        throw e;
      }
    } catch (EgressException e) {
      throw SourceException.general(
          e.reason().code(), "Cannot reach " + address + ". " + e.getMessage());
    } catch (SSLException | CommandFailedException | BadCommandException e) {
      obeyThrottling();
      throw SourceException.general(
          "tls",
          "No trusted TLS connection to "
              + address
              + ". Check host and port; port 143 needs 'starttls: true', and a private authority needs 'trust'.");
    } catch (IOException | ProtocolException e) {
      throw broken();
    }
  }

  private SourceException broken() {
    obeyThrottling();
    close();
    return SourceException.general(
        "connection",
        "The connection to "
            + account.address()
            + " broke off or timed out. Check the server, and mail.timeout.");
  }

  @Override
  public void close() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }
}
