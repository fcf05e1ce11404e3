package dev.lazaret.gateway.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class CredentialMaskTest {
  private static final String SECRET = "c9Tq-41xv/Zk+77pLm";

  private final CredentialMask mask = new CredentialMask();

  @Test
  void masksEachSpelling() {
    mask.add("Bearer " + SECRET);
    for (String spelled :
        List.of(
            SECRET,
            SECRET.toUpperCase(Locale.ROOT),
            String.join(" ", SECRET.split("")),
            SECRET.replace("41", "4\u200b1").replace("/", "\\/"),
            new StringBuilder(SECRET).reverse().toString(),
            URLEncoder.encode(SECRET, UTF_8),
            HexFormat.ofDelimiter(":").formatHex(SECRET.getBytes(UTF_8)),
            Base64.getUrlEncoder().encodeToString(SECRET.getBytes(UTF_8)))) {
      assertThat(mask.apply("It is " + spelled + ", Ann."))
          .isEqualTo("It is [removed: secret], Ann.");
    }
    for (String before : List.of("A=", "AB=", "ABC=")) {
      String encoded = Base64.getEncoder().encodeToString((before + SECRET + ";").getBytes(UTF_8));
      assertThat(mask.apply(encoded)).matches(".{2,6}\\[removed: secret].{0,6}");
    }
  }

  @Test
  void leavesOtherTextAndPartsAlone() {
    List.of(SECRET, "1", "demo", "postgres://ann:pw-8Hq2xx@db.example.com/crm").forEach(mask::add);

    assertThat(mask.apply("1 demonstration at db.example.com, c9Tq-41xv/Zk+77p"))
        .isEqualTo("1 demonstration at db.example.com, c9Tq-41xv/Zk+77p");
    assertThat(mask.apply("demo, pw-8Hq2xx")).isEqualTo("[removed: secret], [removed: secret]");
  }

  @Test
  void masksKeysAndNumbers() {
    List.of(SECRET, "90817263").forEach(mask::add);

    assertThat(mask.apply(JsonRpc.parse("{\"" + SECRET + "\": [90817263, 1.50, null]}")))
        .hasToString("{\"[removed: secret]\":[\"[removed: secret]\",1.50,null]}");
  }
}
