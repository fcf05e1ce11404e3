package dev.lazaret.egress;

import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Opens connections through the egress proxy: for pages, mailboxes and webhooks alike. */
public final class Tunnels implements AutoCloseable {
  private static final Duration GRANT_LIFE = Duration.ofMinutes(2);
  private static final int MIN_KEY_LENGTH = 32;
  private static final int MAX_ANSWER = 4_096;
  private static final Pattern REFUSAL =
      Pattern.compile("(?i)\n" + EgressProxy.REFUSAL_HEADER + ": (\\w+)");

  private final Settings settings;
  private final EgressSettings egress;
  private final byte[] key;
  private @Nullable EgressProxy embedded;

  public Tunnels(Settings settings, EgressSettings egress) {
    this.settings = settings;
    this.egress = egress;
    if (egress.proxy() == null) {
      key = new byte[MIN_KEY_LENGTH];
      new SecureRandom().nextBytes(key);
    } else {
      key = sharedKey(settings, egress);
    }
  }

  /** The key that a separate proxy shares with its callers. */
  public static byte[] sharedKey(Settings settings, EgressSettings egress) {
    String key = egress.grantKey() == null ? "" : egress.grantKey().reveal(settings);
    if (key.length() < MIN_KEY_LENGTH) {
      throw new UsageException(
          "A separate proxy needs egress.grant_key: a secret of at least 32 characters, the same for the proxy and the service.");
    }
    return key.getBytes(StandardCharsets.UTF_8);
  }

  /**
   * Connects to a host and port that the operator configured, such as a mail server.
   *
   * @param purpose stands for the task in the proxy's log
   * @param timeout for connecting, and then for each read
   * @throws EgressException with the proxy's reason
   */
  public Socket open(HostPort target, String purpose, Duration timeout) throws IOException {
    var socket = new Socket(Proxy.NO_PROXY);
    try {
      connect(socket, target, purpose, List.of(target.host()), false, timeout);
      return socket;
    } catch (IOException | RuntimeException e) {
      socket.close();
      throw e;
    }
  }

  /** Whether the operator opened this non-public address. */
  public boolean isOpened(HostPort target) {
    return egress.allowAddresses().contains(target);
  }

  /** Returns false only if the proxy says that the address which it dialled is public. */
  boolean connect(
      Socket socket,
      HostPort target,
      String task,
      List<String> hosts,
      boolean publicOnly,
      Duration timeout)
      throws IOException {
    HostPort proxy = proxy();
    socket.setSoTimeout((int) Math.max(1, timeout.toMillis()));
    socket.setTcpNoDelay(true);
    try {
      socket.connect(new InetSocketAddress(proxy.host(), proxy.port()), socket.getSoTimeout());
    } catch (ConnectException | UnknownHostException e) {
      throw new UnavailableException(
          "The egress proxy at "
              + proxy
              + " is unreachable. Start 'lazaret proxy', or correct egress.proxy.",
          e);
    }
    String grant = new Grant(task, hosts, publicOnly, Instant.now().plus(GRANT_LIFE)).sign(key);
    String request =
        "CONNECT "
            + target
            + " HTTP/1.1\r\nHost: "
            + target
            + "\r\nProxy-Authorization: Bearer "
            + grant
            + "\r\n\r\n";
    socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
    String answer = answer(socket.getInputStream());
    if (!answer.startsWith("HTTP/1.1 200")) {
      Matcher refusal = REFUSAL.matcher(answer);
      throw new EgressException(
          refusal.find() ? Refusal.valueOf(refusal.group(1)) : Refusal.UNREACHABLE);
    }
    return !answer.contains("\n" + EgressProxy.ADDRESS_HEADER + ": public\r");
  }

  /** Starts TLS over a tunnel, and checks the certificate against the host's name. */
  public static Socket secure(Socket tunnel, HostPort target, SSLSocketFactory trust)
      throws IOException {
    var socket = (SSLSocket) trust.createSocket(tunnel, target.host(), target.port(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  /** Reads the proxy's answer byte by byte, because what follows the blank line is the server's. */
  private static String answer(InputStream in) throws IOException {
    var head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
      int next = in.read();
      if (next < 0 || head.length() == MAX_ANSWER) {
        throw new EgressException(Refusal.UNREACHABLE);
      }
      head.append((char) next);
    }
    return head.toString();
  }

  /** The embedded proxy starts with the first connection, so reading files never pays for it. */
  synchronized HostPort proxy() {
    if (egress.proxy() != null) {
      return egress.proxy();
    }
    if (embedded == null) {
      embedded = EgressProxy.start(settings, egress, key, new HostPort("127.0.0.1", 0));
    }
    return embedded.address();
  }

  @Override
  public synchronized void close() {
    if (embedded != null) {
      embedded.close();
    }
  }
}
