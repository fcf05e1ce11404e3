package dev.lazaret.egress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.lazaret.settings.Home;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import dev.lazaret.testing.Daemon;
import dev.lazaret.testing.Homes;
import dev.lazaret.testing.Site;
import dev.lazaret.testing.TestCertificate;
import io.vertx.core.net.NetClientOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class EgressProxyTest {
  static final String KEY = "a key of at least thirty-two characters";
  static final byte[] KEY_BYTES = KEY.getBytes(StandardCharsets.UTF_8);
  static final Duration WAIT = Duration.ofSeconds(30);

  @TempDir Path home;
  final Site site = new Site().page("/page", "text/plain", "Hello");
  final List<String> lookedUp = new ArrayList<>();

  @AfterEach
  void close() {
    site.close();
  }

  /** Every name is this machine's loopback, and no real resolver is asked. */
  EgressProxy proxyAllowing(HostPort allowed) {
    AddressPolicy.Resolver resolver =
        host -> {
          lookedUp.add(host);
          return List.of(InetAddress.getByName("127.0.0.1"));
        };
    return new EgressProxy(
        new AddressPolicy(resolver, List.of(allowed)),
        new NetClientOptions(),
        KEY_BYTES,
        new HostPort("127.0.0.1", 0));
  }

  Tunnels through(EgressProxy proxy, String key) throws IOException {
    Files.writeString(home.resolve("grant.key"), key);
    Settings settings =
        Homes.with(
            home, "egress: {proxy: '%s', grant_key: {file: grant.key}}".formatted(proxy.address()));
    return new Tunnels(settings, EgressSettings.from(settings, List.of()));
  }

  static String get(Socket socket) throws IOException {
    try (socket) {
      socket
          .getOutputStream()
          .write("GET /page HTTP/1.0\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.US_ASCII);
    }
  }

  @Test
  void dialsTheAddressThatItJudgedAfterOneLookUp() throws IOException {
    try (var proxy = proxyAllowing(site.address());
        var tunnels = through(proxy, KEY)) {
      assertThat(
              get(tunnels.open(new HostPort("portal.test", site.address().port()), "test", WAIT)))
          .endsWith("Hello");
      assertThat(lookedUp).containsExactly("portal.test");
    }
  }

  @Test
  void refusesACallerWithoutAValidGrant() throws IOException {
    try (var proxy = proxyAllowing(site.address());
        var tunnels = through(proxy, KEY + " but another")) {
      assertThatThrownBy(() -> tunnels.open(site.address(), "test", WAIT))
          .hasMessageContaining("did not accept our grant");
      assertThat(get(new Socket("127.0.0.1", proxy.address().port()))).contains(" 407 ");
      assertThat(lookedUp).isEmpty();
    }
    Instant now = Instant.now();
    String grant = new Grant("task", List.of("a.test"), false, now.plusSeconds(5)).sign(KEY_BYTES);
    assertThat(Grant.verify(grant, KEY_BYTES, now)).isPresent();
    assertThat(Grant.verify(grant, KEY_BYTES, now.plusSeconds(6))).isEmpty();
  }

  @Test
  void tlsChecksTheCertificatesName() throws Exception {
    var certificate = TestCertificate.create(home, "dns:portal.test");
    HttpsServer server = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(certificate.context()));
    server.createContext(
        "/page",
        exchange -> {
          Site.send(exchange, "text/plain", "Secure".getBytes(StandardCharsets.UTF_8));
          exchange.close();
        });
    server.start();
    int port = server.getAddress().getPort();
    try (var proxy = proxyAllowing(new HostPort("127.0.0.1", port));
        var tunnels = through(proxy, KEY)) {
      var trust = certificate.context().getSocketFactory();
      var right = new HostPort("portal.test", port);
      var wrong = new HostPort("other.test", port);
      assertThat(get(Tunnels.secure(tunnels.open(right, "test", WAIT), right, trust)))
          .endsWith("Secure");
      assertThatThrownBy(() -> Tunnels.secure(tunnels.open(wrong, "test", WAIT), wrong, trust))
          .isInstanceOf(SSLHandshakeException.class);
      Settings settings = Settings.load(Home.at(home));
      var fetcher =
          new Fetcher(
              settings, EgressSettings.from(settings, List.of()), tunnels, 1_000, host -> false);
      assertThatThrownBy(() -> fetcher.fetch("https://" + right + "/page", FetcherTest.ANYWHERE))
          .hasMessageContaining("not trusted");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void asksAnUpstreamSquidForTheJudgedAddress() throws IOException {
    int port = Daemon.freePort();
    Path config = home.resolve("squid.conf");
    Files.writeString(
        config,
        """
        http_port 127.0.0.1:%d
        pid_filename none
        cache_log /dev/null
        access_log none
        pinger_enable off
        visible_hostname squid.test
        dns_nameservers 127.0.0.1
        acl literal dstdomain -n 127.0.0.1
        acl site port %d
        http_access allow literal site
        http_access deny all
        """
            .formatted(port, site.address().port()));
    Settings settings =
        Homes.with(home, "egress: {upstream: {address: '127.0.0.1:%d'}}".formatted(port));
    var byName = new HostPort("localhost", site.address().port());
    try (var tunnels =
        new Tunnels(settings, EgressSettings.from(settings, List.of(site.address())))) {
      try (var ignored =
          new Daemon(
              port,
              home.resolve("squid.log"),
              "squid",
              "-N",
              "-n",
              "lazarettest",
              "-f",
              config.toString())) {
        assertThat(get(tunnels.open(byName, "test", WAIT))).endsWith("Hello");
      }
      assertThatThrownBy(() -> tunnels.open(byName, "test", WAIT))
          .as("no way round a stopped upstream")
          .isInstanceOf(EgressException.class);
    }
  }
}
