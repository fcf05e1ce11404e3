package dev.lazaret.gateway.mail;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.URLName;
import java.io.IOException;
import java.util.Properties;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/**
 * One SMTP session over a tunnel. It uses only the protocol layer of the mail library, so that the
 * library opens no socket and the caller knows at which command a mail failed.
 */
final class SmtpConnection extends SMTPTransport {
  private static final int READY = 220;

  /** What to sign in with: a password, or an OAuth token. */
  record Login(String user, String secret, boolean oauth) {
    @Override
    public String toString() {
      return user;
    }
  }

  private final @Nullable Login login;
  private boolean greeted;
  private int code;

  /**
   * @param greeted the server has greeted before STARTTLS, and does not do so again
   */
  SmtpConnection(String ownDomain, @Nullable Login login, boolean greeted) {
    super(session(ownDomain, login), new URLName("smtp", "localhost", -1, null, null, null));
    this.login = login;
    this.greeted = greeted;
  }

  private static Session session(String ownDomain, @Nullable Login login) {
    var properties = new Properties();
    properties.setProperty("mail.smtp.localhost", ownDomain);
    properties.setProperty("mail.smtp.quitwait", "false");
    properties.setProperty(
        "mail.smtp.auth.mechanisms", login != null && login.oauth() ? "XOAUTH2" : "PLAIN LOGIN");
    return Session.getInstance(properties);
  }

  @Override
  protected synchronized boolean protocolConnect(
      String host, int port, String user, String password) throws MessagingException {
    return super.protocolConnect(
        host, port, login == null ? null : login.user(), login == null ? null : login.secret());
  }

  @Override
  protected int readServerResponse() throws MessagingException {
    code = -1;
    code = greeted ? READY : super.readServerResponse();
    greeted = false;
    return code;
  }

  /** The code of the last answer, or -1 if there was none. */
  int code() {
    return code;
  }

  /** Sends a command, and gives the first digit of the answer. */
  synchronized int ask(String command) throws MessagingException {
    code = -1;
    return simpleCommand(command) / 100;
  }

  /** Sends all of a message but the final dot. False if the server will not have it. */
  synchronized boolean write(byte[] message) throws MessagingException, IOException {
    try {
      data().write(message);
      return true;
    } catch (SMTPSendFailedException refused) {
      code = refused.getReturnCode();
      return false;
    }
  }
}
