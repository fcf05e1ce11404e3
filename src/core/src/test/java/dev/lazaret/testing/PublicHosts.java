package dev.lazaret.testing;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Stands in for a separate egress proxy, and passes loopback sites off as public hosts. */
public final class PublicHosts implements AutoCloseable {
  private final Map<String, Site> sites = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ServerSocket server;

  public PublicHosts() {
    try {
      server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.submit(
        () -> {
          while (true) {
            Socket inside = server.accept();
            threads.submit(() -> tunnel(inside));
          }
        });
  }

  public Site site(String host) {
    return sites.computeIfAbsent(host, any -> new Site());
  }

  /** The settings that lead here, with further keys of {@code egress}. */
  public String settings(Path home, String more) throws IOException {
    Files.writeString(home.resolve("grant.key"), "k".repeat(32));
    return "egress: {proxy: '127.0.0.1:%d', grant_key: {file: grant.key}, %s}"
        .formatted(server.getLocalPort(), more);
  }

  private long tunnel(Socket inside) throws IOException {
    try (inside) {
      var head =
          new BufferedReader(
              new InputStreamReader(inside.getInputStream(), StandardCharsets.UTF_8));
      Site site = site(head.readLine().split("[ :]")[1]);
      head.lines().takeWhile(line -> !line.isEmpty()).forEach(line -> {});
      try (var outside = new Socket(InetAddress.getLoopbackAddress(), site.address().port())) {
        String answer = "HTTP/1.1 200 OK\r\nLazaret-Address: public\r\n\r\n";
        inside.getOutputStream().write(answer.getBytes(StandardCharsets.UTF_8));
        threads.submit(() -> inside.getInputStream().transferTo(outside.getOutputStream()));
        return outside.getInputStream().transferTo(inside.getOutputStream());
      }
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
    sites.values().forEach(Site::close);
  }
}
