package dev.lazaret.gateway.client;

import dev.lazaret.egress.EgressException;
import dev.lazaret.egress.HttpCall;
import dev.lazaret.egress.TrustedCertificates;
import dev.lazaret.egress.WebAddress;
import dev.lazaret.error.UsageException;
import dev.lazaret.oauth.AccessTokens;
import dev.lazaret.oauth.OauthSettings;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** A server's URL with its credentials, which outlast a session and go to no other address. */
final class RemoteEndpoint {
  private static final Pattern HEADER = Pattern.compile("[\\w-]+:[ -~]*");

  private final String server;
  private final ServerAccess access;
  private final ClientContext context;
  private final WebAddress url;
  private final SSLSocketFactory trust;
  private final @Nullable AccessTokens tokens;

  RemoteEndpoint(String server, String address, ServerAccess access, ClientContext context) {
    this.server = server;
    this.access = access;
    this.context = context;
    try {
      url = WebAddress.parse(address);
    } catch (EgressException e) {
      throw new UsageException(
          "The URL of the server " + server + " is not usable. Give one without a user name.", e);
    }
    if (!url.secure() && !url.isLoopback() && !context.tunnels().isOpened(url.origin())) {
      throw new UsageException(
          "The URL of the server %s must start with https://, unless --allow-address opens %s."
              .formatted(server, url.origin()));
    }
    trust = TrustedCertificates.in(context.settings(), access.trust());
    OauthSettings oauth = access.oauth();
    tokens =
        oauth == null
            ? null
            : new AccessTokens(
                context.settings(),
                context.tunnels(),
                "server-" + server,
                "gateway.servers." + server + ".oauth",
                oauth.forResource(address.split("[?#]", 2)[0]),
                access.timeout().duration());
    if (oauth != null) {
      Stream.concat(
              Stream.ofNullable(oauth.clientSecret()), Stream.ofNullable(oauth.refreshToken()))
          .forEach(context::revealed);
    }
    configuredHeaders();
  }

  boolean isLoopback() {
    return url.isLoopback();
  }

  HttpCall connect() throws IOException {
    return HttpCall.connect(
        context.tunnels(), "server " + server, url, trust, access.timeout().duration());
  }

  Map<String, String> credentials() {
    Map<String, String> headers = configuredHeaders();
    if (tokens != null) {
      String token = tokens.current();
      context.mask().addToken(token);
      headers.put("Authorization", "Bearer " + token);
    }
    return headers;
  }

  /** Returns whether the next request has a new credential. */
  boolean discardToken() {
    if (tokens != null) {
      tokens.discard();
    }
    return tokens != null;
  }

  private Map<String, String> configuredHeaders() {
    Map<String, String> headers = context.revealed(access.headers());
    headers.forEach(
        (name, value) -> {
          if (!HEADER.matcher(name + ":" + value).matches()) {
            throw new UsageException(
                "A header of the server " + server + " is not one line of ASCII. Correct it.");
          }
        });
    return headers;
  }
}
