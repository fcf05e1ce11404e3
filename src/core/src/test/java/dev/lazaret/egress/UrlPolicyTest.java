package dev.lazaret.egress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.document.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.codec.binary.Base32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlPolicyTest {
  static final String LINKED =
      "https://example.com/files/9f86d081884c7d659a2feaa0c55ad015?sig=Zk3pQ9xV2mN8rT5wY1bL7cH4";

  static String judge(String url, boolean strict) {
    var scope =
        new FetchScope(
            Context.local("test"),
            List.of("example.com", "*.example.com"),
            LINKED::equals,
            strict,
            List.of("Project Heron"),
            true,
            1);
    try {
      return new UrlPolicy(Map.of("shop.example.com", List.of("sku", "page")))
          .judgeRequest(url, WebAddress.parse(url), scope)
          .map(Refusal::name)
          .orElse("allowed");
    } catch (EgressException refused) {
      return refused.refusal().name();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://example.com",
        "HTTPS://EXAMPLE.com./Prices#bolts-and-nuts",
        "https://example.com/blog/2026/03/14/how-we-cut-our-steel-prices-by-12-percent-in-q1-2026",
        "https://example.com/api/java.base/java/util/concurrent/ScheduledThreadPoolExecutor.html",
        "https://example.com/wiki/Donaudampfschifffahrtsgesellschaft",
        "https://example.com/wiki/Zürich Hauptbahnhof",
        "https://example.com/search?q=m8+hex+bolts+stainless+steel&page=2",
        "https://example.com/watch?v=dQ3x7Yb9KcZ",
        "https://example.com/img/logo@2x.png",
        "https://example.com/docs/password-reset?topic=token",
        "https://example.com/products/4006381333931/DIN-933-M8x40-A2-70",
        "https://shop.example.com/list?sku=A-100&page=3",
        LINKED
      })
  void passesOrdinaryAddresses(String url) {
    assertThat(judge(url, false)).isEqualTo("allowed");
  }

  @ParameterizedTest
  @CsvSource({
    "file:///etc/hostname, SCHEME",
    "ftp://example.com/, SCHEME",
    "example.com/page, BAD_URL",
    "https://exa mple.com/, BAD_URL",
    "https://example.com:99999/, BAD_URL",
    "https://other.test\\.example.com/, BAD_URL",
    "https://user:word@example.com/, USERINFO",
    "https://example.com@other.test/, USERINFO",
    "https://example.com.other.test/, HOST",
    "https://example.com:25/, PORT",
    "https://shop.example.com/list?sku=1&note=hello, PARAMETER",
    "https://example.com/?q=project%2520HERON, CONFIDENTIAL_TERM",
    "https://project-heron.example.com/, CONFIDENTIAL_TERM",
    "https://example.com/UHJvamVjdCBIZXJvbg, CONFIDENTIAL_TERM",
    "https://example.com/?d=b3VyIGJ1ZGdldCBpcyA0MDAwMA==, DATA_IN_URL",
    "https://example.com/?d=Zk3pQ9xV2mN8rT5wY1bL7cH4, DATA_IN_URL",
    "https://example.com/?Zk3pQ9xV2mN8rT5wY1bL7cH4, DATA_IN_URL",
    "https://example.com/6f75722062756467.6574206973203430, DATA_IN_URL",
    "https://n52xeidcovsgozlueb3wc4zagqydambq.example.com/, DATA_IN_URL",
    "https://example.com/3f2b8c1e-9d4a-4e7b-a6c5-0b1d2e3f4a5b, DATA_IN_URL",
    "https://example.com/?to=buyer%40corp.test, DATA_IN_URL",
    "https://example.com/?a=DE89+3704+0044+0532+0130+00, DATA_IN_URL",
    "https://example.com/?n=4111111111111111, DATA_IN_URL",
    "https://example.com/?password=hunter2, DATA_IN_URL"
  })
  void refusesWithTheCause(String url, String refusal) {
    assertThat(judge(url, false)).isEqualTo(refusal);
  }

  @Test
  void passesTheAddressesOfReferenceCodeAndNewsSites() throws IOException {
    Path list = Path.of("src/core/src/test/resources/dev/lazaret/egress/ordinary-urls.txt");

    assertThat(Files.readAllLines(list)).filteredOn(UrlPolicyTest::refusedOnAnyHost).isEmpty();
  }

  static boolean refusedOnAnyHost(String url) {
    var scope =
        new FetchScope(
            Context.local("test"), HostPatterns.ANY, any -> false, false, List.of(), true, 1);
    try {
      return new UrlPolicy(Map.of()).judgeRequest(url, WebAddress.parse(url), scope).isPresent();
    } catch (EgressException refused) {
      return true;
    }
  }

  @Test
  void aCommitIdPassesOnlyWhereGitHubHasOne() {
    String id = "9fceb02d0ae598e95dc970b74767f19372d61af8";

    assertThat(
            List.of(
                "https://example.com/a/b/commit/" + id,
                "https://github.com.example.com/a/b/commit/" + id,
                "https://github.com/a/" + id,
                "https://github.com/a/b/blob/" + id + "/" + id,
                "https://github.com/a/b?q=/commit/" + id))
        .allMatch(UrlPolicyTest::refusedOnAnyHost);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/?d=", "/files/report-"})
  void refusesNearlyEveryRandomKey(String place) {
    var random = new Random(1);
    List<Function<byte[], String>> encodings =
        List.of(
            HexFormat.of()::formatHex,
            Base64.getUrlEncoder().withoutPadding()::encodeToString,
            Base64.getEncoder()::encodeToString,
            key -> new Base32().encodeToString(key).toLowerCase(Locale.ROOT),
            key -> UUID.nameUUIDFromBytes(key).toString());
    List<Integer> passed = new ArrayList<>();
    for (Function<byte[], String> encoding : encodings) {
      int count = 0;
      for (int i = 0; i < 400; i++) {
        byte[] key = new byte[24];
        random.nextBytes(key);
        count += refusedOnAnyHost("https://example.com" + place + encoding.apply(key)) ? 0 : 1;
      }
      passed.add(count);
    }

    assertThat(passed).allMatch(count -> count <= 20);
  }

  @Test
  void refusesLongUrls() {
    assertThat(judge("https://example.com/?q=" + "word+".repeat(60), false))
        .isEqualTo("URL_TOO_LONG");
    assertThat(judge("https://example.com/" + "word/".repeat(2_000), false))
        .isEqualTo("URL_TOO_LONG");
  }

  @Test
  void strictModeAllowsOnlyExemptUrls() {
    assertThat(judge("https://example.com/", true)).isEqualTo("NOT_REGISTERED");
    assertThat(judge(LINKED, true)).isEqualTo("allowed");
  }

  @Test
  void lineEndsCannotReachTheRequest() throws EgressException {
    assertThat(WebAddress.parse("http://bücher.test:80/a\r\nX: y?ü"))
        .hasToString("http://xn--bcher-kva.test/a%0D%0AX:%20y?%C3%BC");
  }

  @Test
  void theLengthLimitHoldsForTheUrlAsItIsSent() {
    assertThatThrownBy(() -> WebAddress.parse("https://supplier.test/" + "€".repeat(1_500)))
        .isInstanceOf(EgressException.class)
        .hasMessageContaining("too long");
  }
}
