package dev.lazaret.egress;

import dev.lazaret.json.Json;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * A signed, short-lived permit to reach some hosts. The proxy needs only the key to check it.
 *
 * @param publicOnly it does not cover the addresses that the operator opened
 */
record Grant(String task, List<String> hosts, boolean publicOnly, Instant expires) {
  String sign(byte[] key) {
    String body = encode(Json.write(this).getBytes(StandardCharsets.UTF_8));
    return body + "." + mac(body, key);
  }

  static Optional<Grant> verify(String token, byte[] key, Instant now) {
    String body = token.substring(0, Math.max(0, token.indexOf('.')));
    byte[] expected = (body + "." + mac(body, key)).getBytes(StandardCharsets.UTF_8);
    if (!MessageDigest.isEqual(expected, token.getBytes(StandardCharsets.UTF_8))) {
      return Optional.empty();
    }
    String json = new String(Base64.getUrlDecoder().decode(body), StandardCharsets.UTF_8);
    return Optional.of(Json.read(json, Grant.class)).filter(grant -> now.isBefore(grant.expires));
  }

  private static String mac(String body, byte[] key) {
    return encode(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(body));
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
