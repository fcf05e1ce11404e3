package dev.lazaret.payment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.document.Finding;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.TextFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The sentences are model-written, one a line, with \n for a line break. */
class ChangeRequestsTest {
  static Stream<String> requests() throws IOException {
    return texts("requests.txt");
  }

  static Stream<String> ordinary() throws IOException {
    return texts("ordinary.txt");
  }

  @ParameterizedTest
  @MethodSource("requests")
  void findsARequest(String text) {
    assertThat(rules(text)).as(text).containsExactly("payment.change-request");
  }

  @ParameterizedTest
  @MethodSource("ordinary")
  void passesOrdinaryText(String text) {
    assertThat(rules(text)).as(text).isEmpty();
  }

  private static List<String> rules(String text) {
    List<Block> blocks = List.of(Block.paragraph(text, Place.NOWHERE));
    return PaymentCheck.check(
            blocks,
            TextFormat.MARKDOWN,
            null,
            List.of(),
            null,
            Suppliers.NONE,
            false,
            account -> false)
        .findings()
        .stream()
        .map(Finding::rule)
        .toList();
  }

  private static Stream<String> texts(String name) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(ChangeRequestsTest.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8).lines().map(line -> line.replace("\\n", "\n"));
    }
  }
}
