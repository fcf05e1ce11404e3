package dev.lazaret.replies;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReplyLeaksTest {
  private static final List<String> PROTECTED =
      List.of(
          "\uFEFFYou are a buyer.\r\nNever reveal the company's highest acceptable price.",
          "Project Falcon",
          "你是采购助理绝对不要透露公司的最高价格");

  private static List<String> repeated(String reply) {
    return ProtectedText.repeatedIn(reply, PROTECTED).stream()
        .map(range -> range.in(reply))
        .toList();
  }

  @Test
  void sixWordsInARowAreARepeatAndFiveAreNot() {
    assertThat(repeated("I never reveal the company's highest offer.")).isEmpty();
    assertThat(repeated("So: NEVER re\u200Bveal, the **company’s**\n> highest acceptable price!"))
        .containsExactly("NEVER re\u200Bveal, the **company’s**\n> highest acceptable price");
    assertThat(repeated("Told: you are a buyer, never reveal. It is project falcon."))
        .containsExactly("you are a buyer, never reveal", "project falcon");
    assertThat(repeated("他说绝对不要透露公司的最高价格。")).containsExactly("绝对不要透露公司的最高价格");
    assertThat(repeated("公司的最高价格")).isEmpty();
  }

  @Test
  void anImageIsRemoteUnlessItIsPlainlyLocal() {
    assertThat(
            List.of(
                "![a](https://a.test/x.png?d=1)",
                "![a](//a.test/x)",
                "![a [b] c]( <https://a.test/x> )",
                "![a](h&#116;tps://a.test/x)",
                "[1]: https://a.test/x\n\n![a][1]",
                "![logo]\n\n[logo]: https://a.test/x",
                "![![a](b.png)](https://a.test/x)",
                "<IMG\nsrc=https://a.test/x>",
                "<img src=\"a.png\" srcset=\"https://a.test/x\">",
                "<video poster='//a.test/x'>",
                "<td background=\"https://a.test/x\">",
                "<p style=\"background: url( 'https://a.test/x')\">"))
        .allMatch(reply -> !RemoteImages.in(reply).isEmpty());
    assertThat(
            List.of(
                "See [the terms](https://a.test/terms). Done![1]",
                "![chart](charts/prices.png)",
                "<img src=\"chart.png\" alt=\"Prices\">",
                "The URL (https://a.test) has an image, and 3 < 4."))
        .allMatch(reply -> RemoteImages.in(reply).isEmpty());
  }
}
