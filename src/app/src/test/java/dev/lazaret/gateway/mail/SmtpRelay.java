package dev.lazaret.gateway.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.slf4j.LoggerFactory;

/** Stands before a real SMTP server, adds the STARTTLS that it lacks, and fails when told to. */
final class SmtpRelay implements AutoCloseable {
  /** Answers a command itself. With no answer, it passes the command on and hangs up. */
  record Fault(String command, String answer) {}

  /** Lets the server have the mail, and keeps its answer back until the client is gone. */
  static final Fault STALL = new Fault(".", "stall");

  final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
  final List<String> inTheClear = new CopyOnWriteArrayList<>();
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final SSLContext tls;
  private final int serverPort;

  SmtpRelay(SSLContext tls, int serverPort) throws IOException {
    this.tls = tls;
    this.serverPort = serverPort;
    new Thread(this::accept, "smtp-relay").start();
  }

  int port() {
    return listener.getLocalPort();
  }

  private void accept() {
    while (!listener.isClosed()) {
      try (Socket client = listener.accept();
          var server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
        server.setTcpNoDelay(true);
        client.setTcpNoDelay(true);
        relay(secure(client), server);
      } catch (IOException hungUp) {
        LoggerFactory.getLogger(SmtpRelay.class).debug("A connection ended");
      }
    }
  }

  private Socket secure(Socket client) throws IOException {
    BufferedReader in = reader(client);
    say(client, "220 relay.test");
    inTheClear.add(in.readLine());
    say(client, "250-relay.test\r\n250 STARTTLS");
    inTheClear.add(in.readLine());
    say(client, "220 Go ahead");
    return tls.getSocketFactory().createSocket(client, null, true);
  }

  private void relay(Socket client, Socket server) throws IOException {
    BufferedReader commands = reader(client);
    BufferedReader answers = reader(server);
    answer(answers);
    boolean inData = false;
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      inData &= !line.equals(".");
      Fault fault = faults.peek();
      boolean fails =
          !inData && fault != null && line.startsWith(fault.command()) && faults.remove(fault);
      if (fails && fault.equals(STALL)) {
        say(server, line);
        commands.readLine();
        return;
      }
      if (fails && !fault.answer().isEmpty()) {
        say(client, fault.answer());
        return;
      }
      say(server, line);
      if (!inData) {
        String answer = answer(answers);
        if (fails) {
          return;
        }
        inData = answer.startsWith("354");
        say(client, answer);
      }
    }
  }

  private static String answer(BufferedReader server) throws IOException {
    String line = server.readLine();
    if (line == null) {
      throw new IOException("The server hung up");
    }
    return line.startsWith("-", 3) ? line + "\r\n" + answer(server) : line;
  }

  private static BufferedReader reader(Socket socket) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
  }

  private static void say(Socket socket, String line) throws IOException {
    socket.getOutputStream().write((line + "\r\n").getBytes(ISO_8859_1));
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
