package dev.lazaret.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.egress.EgressException;
import dev.lazaret.egress.HttpPost;
import dev.lazaret.egress.TrustedCertificates;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.egress.WebAddress;
import dev.lazaret.json.Json;
import dev.lazaret.settings.AtomicFiles;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.keys.Secrets;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gets OAuth 2 access tokens for one client (RFC 6749, sections 4.4 and 6). */
public final class AccessTokens {
  /** A token must outlive the sign-in that it is used for. */
  private static final Duration MARGIN = Duration.ofMinutes(1);

  private static final long USUAL_SECONDS = 3_600;

  private final Settings settings;
  private final String name;
  private final OauthSettings oauth;
  private final WebAddress url;
  private final HttpPost post;
  private String token = "";
  private Instant expires = Instant.MIN;

  /**
   * @param name of the file that keeps a rotated refresh token
   * @param setting where the client stands in the settings
   */
  public AccessTokens(
      Settings settings,
      Tunnels tunnels,
      String name,
      String setting,
      OauthSettings oauth,
      Duration timeout) {
    this.settings = settings;
    this.name = name;
    this.oauth = oauth;
    url = HttpPost.address(oauth.tokenUrl(), setting + ".token_url");
    post = new HttpPost(tunnels, "oauth", TrustedCertificates.in(settings, oauth.trust()), timeout);
  }

  public synchronized boolean hasCurrent() {
    return Instant.now().isBefore(expires);
  }

  public synchronized String current() {
    if (!hasCurrent()) {
      JsonNode grant =
          oauth.refreshToken() == null
              ? granted(ask(null))
              : refreshed(oauth.refreshToken().reveal(settings));
      token = grant.path("access_token").asText();
      expires =
          Instant.now().plusSeconds(grant.path("expires_in").asLong(USUAL_SECONDS)).minus(MARGIN);
    }
    return token;
  }

  public synchronized void discard() {
    expires = Instant.MIN;
  }

  /**
   * A provider can answer with a new refresh token and let the old one lapse. The new one is kept
   * under the digest of the configured one, so that configuring another starts afresh.
   */
  private JsonNode refreshed(String configured) {
    Path kept =
        settings
            .home()
            .created()
            .resolve("oauth")
            .resolve(name + "-" + Secrets.sha256(configured).substring(0, 16));
    try {
      String latest = Files.exists(kept) ? Files.readString(kept) : configured;
      HttpPost.Answer answer = ask(latest);
      JsonNode grant =
          granted(answer.status() == 400 && !latest.equals(configured) ? ask(configured) : answer);
      String next = grant.path("refresh_token").asText(latest);
      if (!next.equals(latest)) {
        Files.createDirectories(kept.resolveSibling(""));
        AtomicFiles.write(
            kept,
            next,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      }
      return grant;
    } catch (IOException e) {
      throw new OauthException(
          "oauth",
          "Cannot keep the refresh token in " + kept + ". Check the folder's owner and its disk.");
    }
  }

  private HttpPost.Answer ask(@Nullable String refreshToken) {
    Map<String, @Nullable String> form = new LinkedHashMap<>();
    form.put("grant_type", refreshToken == null ? "client_credentials" : "refresh_token");
    var headers = new HashMap<String, String>();
    headers.put("Content-Type", "application/x-www-form-urlencoded");
    headers.put("Accept", "application/json");
    String secret = oauth.clientSecret() == null ? null : oauth.clientSecret().reveal(settings);
    if (oauth.basic() && secret != null) {
      String pair =
          URLEncoder.encode(oauth.clientId(), UTF_8) + ":" + URLEncoder.encode(secret, UTF_8);
      headers.put(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    } else {
      form.put("client_id", oauth.clientId());
      form.put("client_secret", secret);
    }
    form.put("resource", "".equals(oauth.resource()) ? null : oauth.resource());
    form.put("refresh_token", refreshToken);
    form.put("scope", oauth.scope());
    String body =
        form.entrySet().stream()
            .filter(field -> field.getValue() != null)
            .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
            .collect(Collectors.joining("&"));
    try {
      return post.send(url, headers, body.getBytes(UTF_8));
    } catch (EgressException e) {
      throw new OauthException(
          e.reason().code(), "No token from " + url.origin() + ". " + e.getMessage());
    }
  }

  private JsonNode granted(HttpPost.Answer answer) {
    JsonNode body;
    try {
      body = Json.MAPPER.readTree(answer.body());
    } catch (JsonProcessingException e) {
      body = Json.MAPPER.missingNode();
    }
    if (answer.isSuccess() && body.path("access_token").asText().matches("[ -~]+")) {
      return body;
    }
    // The description that comes with the code can quote what was sent.
    String code = body.path("error").asText();
    throw new OauthException(
        "oauth",
        url.origin()
            + " gave no token (HTTP "
            + answer.status()
            + (code.matches("[a-z_]{1,40}") ? ", " + code : "")
            + "). Check token_url, client_id, client_secret and scope, or get a new refresh token.");
  }
}
