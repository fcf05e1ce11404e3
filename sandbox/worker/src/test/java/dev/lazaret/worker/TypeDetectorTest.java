package dev.lazaret.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeDetectorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      report.pdf | Just words.                                   | text
      notes.txt  | <html><body><p>Hi</p></body></html>           | html
      notes.txt  | Close it with </div> and go on.               | text
      chat       | <ann> hello~<bob> hello                       | text
      memo.txt   | From: Ann~To: Bob~Subject: Lunch~~At noon.    | text
      saved      | Received: by mx~From: a@example.com~~Hello    | eml
      SAVED.EML  | subject: Hello~~Body                          | eml
      box        | From a Mon Mar 2 09:00:00 2026~From: a@example.com~Subject: x~~Hi | mbox
      letter.doc | {\\rtf1 Hello}                                | rtf
      data       | {"a": 1}                                      | json
      notes      | [1] A footnote.                               | text
      data       | <order><item>1</item></order>                 | xml
      export.xls | a;b~1;2                                       | csv
      invite.txt | begin:vcalendar~end:vcalendar                 | icalendar
      bmw.txt    | BMW and MZ are makes.                         | text
      empty.txt  | ` ~ `                                         | empty
      """)
  void contentDecidesAndANameOnlyChoosesAmongTexts(String name, String content, String expected) {
    assertThat(Readings.outcome(name, content.replace('~', '\n').getBytes(UTF_8)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "7f454c46020101",
        "4d5a",
        "1f8b0800",
        "526172211a0700",
        "377abcaf271c",
        "cafebabe",
        "00",
        "4142"
      })
  void aBinaryFileIsRefusedWhateverItIsCalledOrPaddedWith(String start) {
    byte[] bytes = Arrays.copyOf(HexFormat.of().parseHex(start), 600);
    assertThat(Readings.outcome("program.pdf", bytes)).isEqualTo("unsupported-type");
    assertThat(Readings.outcome("program.txt", bytes)).isEqualTo("unsupported-type");
  }

  @Test
  void randomBytesAreRefused() {
    for (int seed = 0; seed < 50; seed++) {
      byte[] bytes = new byte[2_000];
      new Random(seed).nextBytes(bytes);
      assertThat(Readings.outcome("data.txt", bytes))
          .as("seed %d", seed)
          .isEqualTo("unsupported-type");
    }
  }

  @Test
  void textWithAnOldEndMarkIsText() {
    assertThat(Readings.outcome("a.txt", "BMW parts list\r\n\u001a\0\0\0".getBytes(UTF_8)))
        .isEqualTo("text");
  }
}
