package dev.lazaret.fields;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class QuotationLayoutsTest {
  static Stream<Arguments> quotations() {
    return Quotation.LAYOUTS.stream()
        .flatMap(
            layout ->
                Stream.of(QuotationFormat.values()).map(format -> Arguments.of(layout, format)));
  }

  @ParameterizedTest(name = "{0} as {1}")
  @MethodSource("quotations")
  void readsEveryItemAndTerm(Quotation quotation, QuotationFormat format) throws IOException {
    FieldSource source =
        Extractions.source(Extractions.read(format.fileName(), format.write(quotation)));
    List<String> found =
        Extractions.lines(
            FieldExtractor.extract(
                Profile.bundled("quotation", FieldSettings.DEFAULT), source, false));

    assertThat(found)
        .containsAll(quotation.fields())
        .noneMatch(line -> line.matches("field\\.(line|total).*"));
    assertThat(found).filteredOn(line -> line.contains(" | ")).isEqualTo(quotation.items());
  }
}
