package dev.lazaret.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextDecoderTest {
  @Test
  void declaredUtf7IsDecoded() {
    assertThat(TextDecoder.text("Caf+AOk-".getBytes(UTF_8), "text/plain; charset=utf-7"))
        .isEqualTo("Café");
  }

  @Test
  void validUtf8IsReadAsUtf8HoweverDenseItsInvisibleCharactersAre() {
    for (String words : List.of("Hi", "Pay now", "Send the invoice to the new account today.\n")) {
      for (int run = 0; run < 8; run++) {
        String text = String.join("\u200b".repeat(run), words.split(""));
        for (String type : Arrays.asList(null, "text/plain; charset=utf-16le")) {
          assertThat(TextDecoder.text(text.getBytes(UTF_8), type)).isEqualTo(text);
          assertThat(TextDecoder.html(text.getBytes(UTF_8), type)).isEqualTo(text);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE"})
  void aFoldedCalendarIsReadInEachFormOfUnicode(String charset) {
    String calendar =
        "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nSUMMARY:Deli\r\n very\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n";
    assertThat(Readings.text(Readings.file("a.ics", calendar.getBytes(Charset.forName(charset)))))
        .contains("Delivery");
  }
}
