package dev.lazaret.egress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.settings.Deadline;
import dev.lazaret.wire.OutsideBytes;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.jspecify.annotations.Nullable;

/**
 * Sends a single GET over a tunnel of its own. It follows no redirects.
 *
 * @param publicOnly the addresses that the operator opened stay closed
 */
record HttpHop(
    Tunnels tunnels,
    String userAgent,
    FetchScope scope,
    Instant deadline,
    Cookies cookies,
    boolean publicOnly) {
  static final String AGENT = "Lazaret";

  private static final Pattern ORIGIN = Pattern.compile("(?i)(https?:)?//[^/?#]*");
  private static final Pattern NOT_ASCII = Pattern.compile("[\\x80-\\xff]");

  /** The headers by which a server tells a browser who may read or frame its answer. */
  private static final List<String> FOR_BROWSER =
      List.of("access-control-allow-origin", "access-control-allow-credentials", "x-frame-options");

  private static final Http1Config BOUNDS =
      Http1Config.custom().setMaxHeaderCount(200).setMaxLineLength(32 << 10).build();

  /**
   * Only a successful answer has a body.
   *
   * @param internal it came from a non-public address
   */
  record Answer(
      WebAddress url,
      int status,
      @Nullable String location,
      @Nullable String type,
      Map<String, String> forBrowser,
      boolean internal,
      OutsideBytes body) {}

  Answer get(
      WebAddress url,
      Map<String, String> extraHeaders,
      Map<String, String> credentials,
      long maxBytes)
      throws EgressException {
    var request = request("GET", url, userAgent);
    request.setHeader("Accept", "text/html,application/xhtml+xml,*/*;q=0.8");
    request.setHeader("Accept-Encoding", "gzip");

    extraHeaders.forEach(request::setHeader);
    credentials.forEach(request::setHeader);
    Duration left = Duration.between(Instant.now(), deadline);
    try (var tunnel = new Socket(Proxy.NO_PROXY);
        Deadline ignored = Deadline.closing(tunnel, left)) {
      boolean internal =
          tunnels.connect(
              tunnel, url.origin(), scope.context().task(), scope.hosts(), publicOnly, left);
      Cookies.Jar jar = cookies.jar(url, !credentials.isEmpty(), internal);
      String cookie = jar.header();
      if (!cookie.isEmpty()) {
        // The operator's credential may itself be a cookie.
        Header bound = request.getFirstHeader("Cookie");
        request.setHeader("Cookie", bound == null ? cookie : bound.getValue() + "; " + cookie);
      }
      ClassicHttpResponse response =
          exchange(request, tunnel, url, () -> (SSLSocketFactory) SSLSocketFactory.getDefault());
      jar.keep(Stream.of(response.getHeaders("Set-Cookie")).map(Header::getValue).toList());
      return new Answer(
          url,
          response.getCode(),
          location(header(response, "Location")),
          header(response, "Content-Type"),
          FOR_BROWSER.stream()
              .filter(response::containsHeader)
              .collect(
                  Collectors.toMap(name -> name, name -> response.getFirstHeader(name).getValue())),
          internal,
          body(response, maxBytes));
    } catch (EgressException e) {
      throw e;
    } catch (IOException | HttpException e) {
      throw new EgressException(refusalFor(e));
    }
  }

  /**
   * The library gives a header's bytes as one character each. Those of the path go back to the
   * server as the same bytes, as from a browser, and those of the host are UTF-8.
   */
  private static @Nullable String location(@Nullable String header) {
    if (header == null) {
      return null;
    }
    Matcher origin = ORIGIN.matcher(header);
    int path = origin.lookingAt() ? origin.end() : 0;
    return new String(header.substring(0, path).getBytes(ISO_8859_1), UTF_8)
        + NOT_ASCII
            .matcher(header.substring(path))
            .replaceAll(one -> "%%%02X".formatted((int) one.group().charAt(0)));
  }

  private Refusal refusalFor(Exception fault) {
    if (fault instanceof OutsideBytes.TooLarge) {
      return Refusal.TOO_LARGE;
    }
    // The deadline closes the socket, which surfaces as any kind of fault.
    if (!Instant.now().plusMillis(5).isBefore(deadline)) {
      return Refusal.TIMEOUT;
    }
    if (fault instanceof SSLHandshakeException) {
      return Refusal.TLS;
    }
    return fault instanceof ZipException ? Refusal.ENCODING : Refusal.UNREACHABLE;
  }

  /** The limit counts the bytes after decompression. Closing the socket closes the streams. */
  private static OutsideBytes body(ClassicHttpResponse response, long maxBytes) throws IOException {
    if (response.getCode() / 100 != 2 || response.getEntity() == null) {
      return OutsideBytes.of(new byte[0]);
    }
    if (response.getEntity().getContentLength() > maxBytes) {
      throw new EgressException(Refusal.TOO_LARGE);
    }
    InputStream raw = response.getEntity().getContent();
    String encoding = header(response, "Content-Encoding");
    InputStream plain =
        switch (encoding == null ? "" : encoding.strip().toLowerCase(Locale.ROOT)) {
          case "", "identity" -> raw;
          case "gzip", "x-gzip" -> new GZIPInputStream(raw);
          case "deflate" -> new InflaterInputStream(raw);
          default -> throw new EgressException(Refusal.ENCODING);
        };
    return OutsideBytes.read(plain, maxBytes);
  }

  static @Nullable String header(ClassicHttpResponse response, String name) {
    Header header = response.getFirstHeader(name);
    return header == null ? null : header.getValue();
  }

  static ClassicHttpRequest request(String method, WebAddress url, String userAgent) {
    var request = new BasicClassicHttpRequest(method, (String) null);
    request.setPath(url.target().replaceFirst("^/+", "/"));
    request.setHeader("Host", url.authority());
    request.setHeader("User-Agent", userAgent);
    request.setHeader("Connection", "close");
    return request;
  }

  /** Sends a request over an open tunnel. The trust store is loaded only for an https URL. */
  static ClassicHttpResponse exchange(
      ClassicHttpRequest request, Socket tunnel, WebAddress url, Supplier<SSLSocketFactory> trust)
      throws IOException, HttpException {
    return exchange(
        request, url.secure() ? Tunnels.secure(tunnel, url.origin(), trust.get()) : tunnel);
  }

  static ClassicHttpResponse exchange(ClassicHttpRequest request, Socket socket)
      throws IOException, HttpException {
    var connection = new DefaultBHttpClientConnection(BOUNDS);
    connection.bind(socket);
    return new HttpRequestExecutor().execute(request, connection, HttpCoreContext.create());
  }
}
