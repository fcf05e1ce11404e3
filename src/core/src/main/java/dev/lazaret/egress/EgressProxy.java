package dev.lazaret.egress;

import dev.lazaret.error.UsageException;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.NetSocket;
import io.vertx.core.net.ProxyOptions;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The only code that dials out. It takes CONNECT alone, so it sees a host and a port: it checks the
 * caller's grant, resolves, judges the addresses and dials one that it judged.
 */
public final class EgressProxy implements AutoCloseable {
  static final String REFUSAL_HEADER = "Lazaret-Refusal";
  static final String ADDRESS_HEADER = "Lazaret-Address";

  private static final Logger LOG = LoggerFactory.getLogger(EgressProxy.class);
  private static final int CONNECT_MILLIS = 10_000;

  /**
   * An idle tunnel is closed after this time, which is longer than a mailbox's pause between
   * commands.
   */
  private static final int IDLE_SECONDS = 600;

  private final Vertx vertx;
  private final NetClient dialler;
  private final AddressPolicy policy;
  private final byte[] key;
  private final HostPort address;

  /** Starts listening; port 0 takes a free one. */
  public static EgressProxy start(
      Settings settings, EgressSettings egress, byte[] key, HostPort listen) {
    var policy = new AddressPolicy(AddressPolicy.Resolver.SYSTEM, egress.allowAddresses());
    return new EgressProxy(policy, dialling(settings, egress), key, listen);
  }

  EgressProxy(AddressPolicy policy, NetClientOptions dialling, byte[] key, HostPort listen) {
    this.policy = policy;
    this.key = key.clone();
    vertx =
        Vertx.vertx(
            new VertxOptions()
                .setEventLoopPoolSize(1)
                .setUseDaemonThread(true)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    dialler = vertx.createNetClient(dialling);
    var options =
        new HttpServerOptions().setIdleTimeout(IDLE_SECONDS).setHttp2ClearTextEnabled(false);
    try {
      int port =
          await(
                  vertx
                      .createHttpServer(options)
                      .requestHandler(this::handle)
                      .listen(listen.port(), listen.host()))
              .actualPort();
      address = new HostPort(listen.host(), port);
    } catch (CompletionException e) {
      close();
      throw new UsageException(
          "The proxy cannot listen on " + listen + ". Choose a free port and a local address.", e);
    }
  }

  private static NetClientOptions dialling(Settings settings, EgressSettings egress) {
    var options =
        new NetClientOptions().setConnectTimeout(CONNECT_MILLIS).setIdleTimeout(IDLE_SECONDS);
    EgressSettings.Upstream upstream = egress.upstream();
    if (upstream != null) {
      var proxy =
          new ProxyOptions().setHost(upstream.address().host()).setPort(upstream.address().port());
      if (upstream.user() != null && upstream.password() != null) {
        proxy.setUsername(upstream.user()).setPassword(upstream.password().reveal(settings));
      }
      options.setProxyOptions(proxy);
    }
    return options;
  }

  public HostPort address() {
    return address;
  }

  private void handle(HttpServerRequest request) {
    String token =
        Objects.requireNonNullElse(request.getHeader("Proxy-Authorization"), "")
            .replaceFirst("^Bearer ", "");
    Grant grant = Grant.verify(token, key, Instant.now()).orElse(null);
    if (grant == null || request.method() != HttpMethod.CONNECT) {
      refuse(request, grant == null ? Refusal.GRANT : Refusal.SCHEME, "none");
      return;
    }
    request.pause();
    AddressPolicy granted = grant.publicOnly() ? policy.publicOnly() : policy;
    vertx
        .executeBlocking(
            () -> granted.dialable(HostPort.parse(request.uri()), grant.hosts()), false)
        .compose(
            addresses -> {
              boolean open =
                  addresses.stream().allMatch(one -> AddressClass.of(one) == AddressClass.PUBLIC);
              request.response().putHeader(ADDRESS_HEADER, open ? "public" : "opened");
              return dial(addresses, HostPort.parse(request.uri()).port());
            })
        .onSuccess(outside -> join(request, outside, grant))
        .onFailure(
            fault ->
                refuse(
                    request,
                    fault instanceof EgressException refused
                        ? refused.refusal()
                        : Refusal.UNREACHABLE,
                    grant.task()));
  }

  private Future<NetSocket> dial(List<InetAddress> addresses, int port) {
    Future<NetSocket> first = dialler.connect(port, addresses.get(0).getHostAddress());
    return addresses.size() == 1
        ? first
        : first.recover(fault -> dial(addresses.subList(1, addresses.size()), port));
  }

  private static void join(HttpServerRequest request, NetSocket outside, Grant grant) {
    LOG.info("decision=allowed task={} target={}", grant.task(), HostPort.parse(request.uri()));
    // A mail server sends its greeting first, so its bytes are buffered until the tunnel is ready.
    var answers = outside.pipe();
    request
        .toNetSocket()
        .onFailure(fault -> outside.close())
        .onSuccess(
            inside -> {
              answers.to(inside).onComplete(done -> outside.close());
              inside.pipeTo(outside).onComplete(done -> inside.close());
            });
  }

  /** The refused name is not logged: it can be the very data that was to be smuggled out. */
  private static void refuse(HttpServerRequest request, Refusal refusal, String task) {
    LOG.info("decision=refused task={} reason={}", task, refusal.code());
    request
        .response()
        .setStatusCode(refusal == Refusal.GRANT ? 407 : refusal.blocked() ? 403 : 502)
        .putHeader(REFUSAL_HEADER, refusal.name())
        .end()
        .onComplete(done -> request.connection().close());
  }

  private static <T> T await(Future<T> future) {
    return future.toCompletionStage().toCompletableFuture().join();
  }

  @Override
  public void close() {
    await(vertx.close());
  }
}
