package dev.lazaret.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.egress.EgressException;
import dev.lazaret.egress.HttpPost;
import dev.lazaret.egress.TrustedCertificates;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.egress.WebAddress;
import dev.lazaret.error.UsageException;
import dev.lazaret.json.Json;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import javax.crypto.Mac;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Sends to one endpoint, signed as the Standard Webhooks specification says. */
final class WebhookClient {
  private static final String ENCODED_KEY = "whsec_";
  private static final int MIN_KEY_BYTES = 24;

  private final Settings settings;
  private final WebhookSettings.Endpoint endpoint;
  private final String setting;
  private final HttpPost post;

  /** Reads each secret once, so that a missing one stops the start. */
  WebhookClient(
      Settings settings,
      Tunnels tunnels,
      String name,
      WebhookSettings.Endpoint endpoint,
      Duration timeout) {
    this.settings = settings;
    this.endpoint = endpoint;
    setting = "webhooks.endpoints." + name;
    post =
        new HttpPost(
            tunnels, "webhook", TrustedCertificates.in(settings, endpoint.trust()), timeout);
    address();
    headers("", new byte[0]);
  }

  HttpPost.Answer send(String id, Object body) throws EgressException {
    byte[] bytes = Json.write(body).getBytes(UTF_8);
    return post.send(address(), headers(id, bytes), bytes);
  }

  private WebAddress address() {
    Secret secret = endpoint.secretUrl();
    return secret == null
        ? HttpPost.address(Objects.requireNonNull(endpoint.url()), setting + ".url")
        : HttpPost.address(secret.reveal(settings), setting + ".secret_url");
  }

  private Map<String, String> headers(String id, byte[] body) {
    String now = String.valueOf(Instant.now().getEpochSecond());
    Map<String, String> headers =
        new HashMap<>(
            Map.of("Content-Type", "application/json", "webhook-id", id, "webhook-timestamp", now));
    if (endpoint.authorization() != null) {
      headers.put("Authorization", endpoint.authorization().reveal(settings));
    }
    if (endpoint.signingKey() != null) {
      byte[] key = key(endpoint.signingKey().reveal(settings));
      Mac mac = HmacUtils.getInitializedMac(HmacAlgorithms.HMAC_SHA_256, key);
      mac.update((id + "." + now + ".").getBytes(UTF_8));
      headers.put(
          "webhook-signature", "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body)));
    }
    return headers;
  }

  private byte[] key(String secret) {
    String remedy =
        setting
            + ".signing_key needs "
            + MIN_KEY_BYTES
            + " bytes or more. Make one with: echo whsec_$(openssl rand -base64 32)";
    try {
      byte[] key =
          secret.startsWith(ENCODED_KEY)
              ? Base64.getDecoder().decode(secret.substring(ENCODED_KEY.length()))
              : secret.getBytes(UTF_8);
      if (key.length < MIN_KEY_BYTES) {
        throw new UsageException(remedy);
      }
      return key;
    } catch (IllegalArgumentException notBase64) {
      throw new UsageException(remedy);
    }
  }
}
