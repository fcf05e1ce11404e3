package dev.lazaret.intake.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.egress.Tunnels;
import dev.lazaret.settings.HostPort;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.Socket;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import org.eclipse.angus.mail.iap.CommandFailedException;
import org.eclipse.angus.mail.iap.ConnectionException;
import org.eclipse.angus.mail.iap.ProtocolException;
import org.eclipse.angus.mail.iap.Response;
import org.eclipse.angus.mail.imap.protocol.BODY;
import org.eclipse.angus.mail.imap.protocol.FetchResponse;
import org.eclipse.angus.mail.imap.protocol.IMAPProtocol;
import org.eclipse.angus.mail.imap.protocol.INTERNALDATE;
import org.eclipse.angus.mail.imap.protocol.MailboxInfo;
import org.eclipse.angus.mail.imap.protocol.UID;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One IMAP connection that changes nothing: it opens labels with EXAMINE and reads with BODY.PEEK.
 * It uses only the protocol layer of the mail library, which parses no MIME and opens no socket.
 */
final class Imap implements AutoCloseable {
  /** A message comes in pieces of this size, so that a large one is never whole in memory. */
  private static final int PIECE = 1 << 20;

  /** A label, as it was when it was opened. */
  record Label(String name, long validity, int messages) {}

  /** A message, and when the server received it. */
  record Listed(long uid, Instant received) {}

  /** The message was deleted or moved after it was listed. */
  static final class Gone extends IOException {
    private static final long serialVersionUID = 1L;
  }

  private final Socket socket;
  private final IMAPProtocol protocol;
  private final Throttling throttling;
  private @Nullable Label open;

  private Imap(Socket socket, Throttling throttling) throws IOException {
    this.socket = socket;
    this.throttling = throttling;
    protocol =
        new IMAPProtocol(
            socket.getInputStream(),
            new PrintStream(socket.getOutputStream(), false, UTF_8),
            new Properties(),
            false) {
          @Override
          public Response readResponse() throws IOException, ProtocolException {
            Response response = super.readResponse();
            if (response.isNO() || response.isBAD() || response.isBYE()) {
              throttling.hear(response.toString());
            }
            return response;
          }
        };
  }

  static Imap over(
      Socket tunnel,
      HostPort server,
      boolean starttls,
      SSLSocketFactory trust,
      Throttling throttling)
      throws IOException, ProtocolException {
    if (starttls) {
      // Whatever else the server has sent in the clear is dropped with this reader.
      new Imap(tunnel, throttling).greeted().protocol.simpleCommand("STARTTLS", null);
    }
    var imap = new Imap(Tunnels.secure(tunnel, server, trust), throttling);
    (starttls ? imap : imap.greeted()).protocol.capability();
    return imap;
  }

  private Imap greeted() throws IOException, ProtocolException {
    if (!protocol.readResponse().isOK()) {
      throw new ConnectionException("no greeting");
    }
    return this;
  }

  void signIn(String user, String password) throws ProtocolException {
    // LOGIN cannot carry a password with letters outside ASCII.
    if (protocol.hasCapability("AUTH=PLAIN")) {
      protocol.authplain(null, user, password);
    } else {
      protocol.login(user, password);
    }
  }

  void signInWithToken(String user, String token) throws ProtocolException {
    protocol.authoauth2(user, token);
  }

  boolean answers() {
    try {
      protocol.noop();
      return true;
    } catch (ProtocolException e) {
      return false;
    }
  }

  List<String> labels() throws ProtocolException {
    return Stream.ofNullable(protocol.list("", "*"))
        .flatMap(Stream::of)
        .filter(label -> label.canOpen)
        .map(label -> label.name)
        .sorted()
        .toList();
  }

  Label examine(String name) throws ProtocolException {
    open = null;
    MailboxInfo info = protocol.examine(name);
    if (info.uidvalidity < 0 || info.uidNotSticky) {
      throw new CommandFailedException("no lasting UIDs");
    }
    open = new Label(name, info.uidvalidity, info.total);
    return open;
  }

  /** The last messages of the label that was just examined. */
  List<Listed> newest(Label label, int most) throws ProtocolException {
    return label.messages() <= 0 || most == 0
        ? List.of()
        : list("FETCH " + Math.max(1, label.messages() - most + 1) + ":" + label.messages());
  }

  /** The later messages of the label that was just examined. */
  List<Listed> after(Label label, long uid) throws ProtocolException {
    // A range that ends in * always holds the last message, however high it starts.
    return label.messages() <= 0
        ? List.of()
        : list("UID FETCH " + (uid + 1) + ":*").stream()
            .filter(message -> message.uid() > uid)
            .toList();
  }

  private List<Listed> list(String command) throws ProtocolException {
    Map<Long, Listed> messages = new TreeMap<>();
    for (FetchResponse response : fetch(command + " (UID INTERNALDATE)")) {
      UID uid = response.getItem(UID.class);
      INTERNALDATE date = response.getItem(INTERNALDATE.class);
      // A response without a date only announces a flag that another client has set.
      if (uid != null && date != null) {
        messages.put(uid.uid, new Listed(uid.uid, date.getDate().toInstant()));
      }
    }
    return List.copyOf(messages.values());
  }

  private List<FetchResponse> fetch(String command) throws ProtocolException {
    Response[] responses = protocol.command(command, null);
    protocol.handleResult(responses[responses.length - 1]);
    // A throttled answer can end in OK and still leave messages out.
    throttling.check();
    return Stream.of(responses)
        .filter(FetchResponse.class::isInstance)
        .map(FetchResponse.class::cast)
        .toList();
  }

  /** A message's bytes. Reading throws {@link Gone}, or has a ProtocolException as its cause. */
  InputStream message(Label label, long uid) throws IOException, ProtocolException {
    boolean isOpen =
        open != null && open.name().equals(label.name()) && open.validity() == label.validity();
    if (!isOpen && examine(label.name()).validity() != label.validity()) {
      throw new Gone();
    }
    return new InputStream() {
      private InputStream piece = InputStream.nullInputStream();
      private long offset;
      private boolean ended;

      @Override
      public int read(byte[] into, int start, int length) throws IOException {
        if (piece.available() == 0 && !ended) {
          piece = piece(uid, offset);
          offset += piece.available();
          ended = piece.available() < PIECE;
        }
        return piece.read(into, start, length);
      }

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }
    };
  }

  private InputStream piece(long uid, long offset) throws IOException {
    try {
      Optional<ByteArrayInputStream> piece =
          fetch("UID FETCH " + uid + " (BODY.PEEK[]<" + offset + "." + PIECE + ">)").stream()
              .map(response -> response.getItem(BODY.class))
              .filter(body -> body != null && body.getByteArray() != null)
              .map(BODY::getByteArrayInputStream)
              .findFirst();
      // For a message that was just deleted, servers answer with no body or an empty one.
      if (piece.map(ByteArrayInputStream::available).orElse(0) == 0 && !exists(uid)) {
        throw new Gone();
      }
      return piece.orElseThrow(() -> new CommandFailedException("no body"));
    } catch (ProtocolException e) {
      throw new IOException(e);
    }
  }

  private boolean exists(long uid) throws ProtocolException {
    protocol.noop();
    return !list("UID FETCH " + uid).isEmpty();
  }

  @Override
  public void close() {
    try (socket) {
      socket.setSoTimeout(1_000);
      protocol.logout();
    } catch (IOException | ProtocolException e) {
      LoggerFactory.getLogger(Imap.class).debug("The connection had already ended");
    }
  }
}
