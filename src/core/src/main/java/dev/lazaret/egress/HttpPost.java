package dev.lazaret.egress;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.error.UsageException;
import dev.lazaret.settings.Deadline;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.jspecify.annotations.Nullable;

/**
 * POSTs to an address in the operator's settings, through the proxy. It follows no redirect, and no
 * agent or document can choose its address.
 *
 * @param purpose stands for the task in the proxy's log
 * @param timeout for the whole exchange
 */
public record HttpPost(Tunnels tunnels, String purpose, SSLSocketFactory trust, Duration timeout) {
  /** This limit leaves room for an OAuth answer with several large tokens. */
  private static final int MAX_ANSWER = 64 << 10;

  /** A server's answer, whose body is cut off at the size limit. */
  public record Answer(int status, @Nullable String retryAfter, String body) {
    public boolean isSuccess() {
      return status / 100 == 2;
    }
  }

  /**
   * Checks a configured URL. The message names the setting and not the URL, which may be secret.
   */
  public static WebAddress address(String url, String setting) {
    try {
      WebAddress address = WebAddress.parse(url);
      if (!address.secure() && !address.isLoopback()) {
        throw new UsageException(
            setting + " must start with https://, unless its host is this machine.");
      }
      return address;
    } catch (EgressException e) {
      throw new UsageException(
          setting + " is not a usable URL. Give an https URL without a user name.", e);
    }
  }

  public Answer send(WebAddress url, Map<String, String> headers, byte[] body)
      throws EgressException {
    var request = HttpHop.request("POST", url, HttpHop.AGENT + "/1");
    request.setHeader("Content-Length", body.length);
    headers.forEach(request::setHeader);
    request.setEntity(new ByteArrayEntity(body, null));
    try (Socket tunnel = tunnels.open(url.origin(), purpose, timeout);
        Deadline ignored = Deadline.closing(tunnel, timeout)) {
      ClassicHttpResponse response = HttpHop.exchange(request, tunnel, url, () -> trust);
      byte[] answer =
          response.getEntity() == null
              ? new byte[0]
              : response.getEntity().getContent().readNBytes(MAX_ANSWER);
      return new Answer(
          response.getCode(), HttpHop.header(response, "Retry-After"), new String(answer, UTF_8));
    } catch (EgressException e) {
      throw e;
    } catch (IOException | HttpException e) {
      throw new EgressException(
          e instanceof SSLHandshakeException ? Refusal.TLS : Refusal.UNREACHABLE);
    }
  }
}
