package dev.lazaret.egress;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;

/**
 * One request to an address in the operator's settings, whose answer may be a stream. It has a
 * tunnel of its own, so a caller knows that nothing was sent if {@link #connect} fails. The caller
 * bounds its time by closing it.
 */
public final class HttpCall implements Closeable {
  private final Socket tunnel;
  private final Socket connection;
  private final WebAddress url;

  private HttpCall(Socket tunnel, Socket connection, WebAddress url) {
    this.tunnel = tunnel;
    this.connection = connection;
    this.url = url;
  }

  /** The purpose stands for the task in the proxy's log. */
  public static HttpCall connect(
      Tunnels tunnels, String purpose, WebAddress url, SSLSocketFactory trust, Duration timeout)
      throws IOException {
    Socket tunnel = tunnels.open(url.origin(), purpose, timeout);
    try {
      Socket connection = url.secure() ? Tunnels.secure(tunnel, url.origin(), trust) : tunnel;
      connection.setSoTimeout(0);
      return new HttpCall(tunnel, connection, url);
    } catch (IOException e) {
      tunnel.close();
      throw e instanceof SSLHandshakeException ? new EgressException(Refusal.TLS) : e;
    }
  }

  /** Returns when the answer's headers have come. It follows no redirect. */
  public ClassicHttpResponse send(String method, Map<String, String> headers, byte[] body)
      throws IOException {
    var request = HttpHop.request(method, url, HttpHop.AGENT + "/1");
    headers.forEach(request::setHeader);
    if (body.length > 0) {
      request.setHeader("Content-Length", body.length);
      request.setEntity(new ByteArrayEntity(body, null));
    }
    try {
      return HttpHop.exchange(request, connection);
    } catch (HttpException e) {
      throw new EgressException(Refusal.UNREACHABLE);
    }
  }

  @Override
  public void close() throws IOException {
    tunnel.close();
  }
}
