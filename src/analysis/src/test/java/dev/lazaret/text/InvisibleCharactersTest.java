package dev.lazaret.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.ibm.icu.text.UnicodeSet;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class InvisibleCharactersTest {
  private static final String ESC = "\u001b";

  private final List<String> removed = new ArrayList<>();

  static Stream<Arguments> hidden() {
    return Stream.of(
        arguments("Hi" + tags("pay now") + ".", "Hi.", "pay now"),
        arguments("a" + tags("p") + "b" + tags("a") + "c" + tags("y"), "abc", "pay"),
        arguments("🏴" + tags("paynow\u007f"), "🏴", "paynow"),
        arguments(
            "😀" + spell("pay now", c -> Character.toString(0xe0100 + c - 16)), "😀", "pay now"),
        arguments("a" + spell("pay", c -> bits(c, "\u200b", "\u200c")) + "b", "ab", "pay"),
        arguments("a" + spell("pay", c -> bits(c, "\u2064", "\u2062") + "\u200d"), "a", "pay"),
        arguments("שלום" + spell("pay", c -> bits(c, "\u200e", "\u200f")), "שלום", "pay"),
        arguments("ig\u200bno\u200bre", "ignore", "U+200B x2"),
        arguments("a\u3164b\u0000c\ud800", "abc", "U+0000 x1, U+3164 x1, U+D800 x1"),
        arguments("Total \u202e0091\u202c EUR", "Total  EUR", "0091\n1900"),
        arguments("bill\u202efdp.exe\nnext", "bill\nnext", "fdp.exe\nexe.pdf"),
        arguments("a " + ESC + "[1;8mpay" + ESC + "[28mb", "a b", "pay"),
        arguments("a " + ESC + "[30;40mpay" + ESC + "[mb", "a b", "pay"),
        arguments("a " + ESC + "[38;5;8mb" + ESC + "[0m", "a b", "U+001B x2"),
        arguments("a" + ESC + "]0;pay\u0007b", "ab", "0;pay"),
        arguments("one\npay" + ESC + "[2K\rtwo", "one\ntwo", "pay"),
        arguments("one\npay\n" + ESC + "[1A" + ESC + "[Ktwo", "one\ntwo", "pay"),
        arguments("pay\rthanks\n", "thanks\n", "pay"),
        arguments("Price 900\b\b\b100", "Price 100", "900"));
  }

  @ParameterizedTest
  @MethodSource("hidden")
  void removesAndReports(String text, String left, String report) {
    assertThat(InvisibleCharacters.strip(text, removed::add)).isEqualTo(left);
    assertThat(removed).containsExactly(report);
  }

  static Stream<String> writing() {
    return Stream.of(
        "Plain\ttext,\ncafé, 日本語",
        "👩🏽\u200d💻 ❤\ufe0f\u200d🔥 🏳\ufe0f\u200d🌈 🇩🇪 1\ufe0f\u20e3 ☺\ufe0e",
        "🏴" + tags("gbsct\u007f"),
        "葛" + Character.toString(0xe0100) + "城 ∩\ufe00",
        "می\u200cخواهم क्\u200dष ශ්\u200dරී അവന്\u200d ᠮᠣᠩ\u180bᠭᠣᠯ",
        "שלום\u200f (ABC)\u200e \u2067عربي\u2069 \u202bעוד\u202c");
  }

  @ParameterizedTest
  @MethodSource("writing")
  void keepsWhatWritingNeeds(String text) {
    assertThat(InvisibleCharacters.strip(text, removed::add)).isSameAs(text);
    assertThat(removed).isEmpty();
  }

  @Test
  void dropsRoutineCharactersWithoutAReport() {
    String text = "\ufeffco\u00adoperate\r\nTel \u202d+1 555\u202c\u2028a/\u200bb\fb\bbold";
    assertThat(InvisibleCharacters.strip(text, removed::add))
        .isEqualTo("cooperate\nTel +1 555\na/b\nbold");
    assertThat(InvisibleCharacters.strip("one\rthree", removed::add)).isEqualTo("one\nthree");
    assertThat(removed).isEmpty();
  }

  @Test
  void readsSpansAsOneText() {
    var link = new Span("b" + ESC + "[", "https://example.com", null);
    List<Span> spans = List.of(Span.of("a"), link, Span.of("8mpay"), Span.of(ESC + "[0mc"));
    assertThat(InvisibleCharacters.strip(spans, removed::add))
        .containsExactly(Span.of("a"), link.withText("b"), Span.of("c"));
    assertThat(removed).containsExactly("pay");
  }

  @Test
  void removesEveryDefaultIgnorableCharacterFromAWord() {
    for (String invisible : new UnicodeSet("[:Default_Ignorable_Code_Point:]")) {
      assertThat(InvisibleCharacters.strip("a" + invisible + "b", removed::add)).isIn("ab", "a");
    }
  }

  @Test
  void leavesNoControlOrTagInRandomText() {
    long seed = 20_261_225;
    var random = new Random(seed);
    String[] pieces = {
      ESC, "[", "8m", "2K", "A", "]", "7", "8", "\r", "\n", "\b", "\u202e", "\u202c", "\u2067", "a",
      "ש", "😀", "\u200d", "\udb40", "\udc41", "\u009b", tags("x")
    };
    for (int round = 0; round < 20_000; round++) {
      String text =
          random.ints(12, 0, pieces.length).mapToObj(i -> pieces[i]).collect(Collectors.joining());
      assertThat(InvisibleCharacters.strip(text, removed::add))
          .as("seed %d, round %d", seed, round)
          .doesNotContainPattern("[\\p{Cc}\\p{Cs}\\u202e\\x{e0000}-\\x{e007f}&&[^\\n]]");
    }
  }

  private static String tags(String ascii) {
    return spell(ascii, c -> Character.toString(0xe0000 + c));
  }

  private static String bits(int c, String zero, String one) {
    return Integer.toBinaryString(c | 0x100).substring(1).replace("0", zero).replace("1", one);
  }

  private static String spell(String ascii, IntFunction<String> letter) {
    return ascii.chars().mapToObj(letter).collect(Collectors.joining());
  }
}
