package dev.lazaret.egress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.document.Context;
import java.util.List;
import java.util.Map;

/**
 * A URL that passes has the allowed host, and means the same when it is parsed again. Nothing is
 * dialled.
 */
public final class UrlFuzzer {
  private static final FetchScope SCOPE =
      new FetchScope(
          Context.local("fuzz"),
          List.of("*.supplier.test"),
          url -> false,
          false,
          List.of("Project Heron"),
          false,
          1);

  private UrlFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) throws EgressException {
    for (String start : List.of("", "https://", "https://shop.supplier.test")) {
      String written = start + new String(data, UTF_8);
      WebAddress url;
      try {
        url = WebAddress.parse(written);
      } catch (EgressException expected) {
        continue;
      }
      assertThat(WebAddress.parse(url.toString())).isEqualTo(url);
      if (new UrlPolicy(Map.of()).judgeRequest(written, url, SCOPE).isEmpty()) {
        assertThat(url.host()).matches("[\\w.-]+\\.supplier\\.test");
        assertThat(url.target()).matches("/[!-~]*");
      }
    }
  }
}
