package dev.lazaret.worker.office;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.wire.ReadOptions;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.xml.Xml;
import java.io.ByteArrayInputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OfficeXmlParserTest {
  private static Xml parse(String part) {
    var out = new ReadingBuilder(Readings.job("sample", ReadOptions.DEFAULT));
    return OfficeXmlParser.parse(
        new ByteArrayInputStream(part.getBytes(UTF_8)), Xml.Taker.NOTHING, out);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<!DOCTYPE r [<!ENTITY e 'text'>]><r>&e;</r>",
        "<!DOCTYPE r [<!ENTITY e 'text'>]><r a='&e;'/>",
        "<!DOCTYPE r [<!ENTITY e SYSTEM 'other.txt'>]><r>&e;</r>"
      })
  void aPartThatUsesEntitiesIsRefused(String part) {
    assertThatThrownBy(() -> parse(part))
        .isInstanceOf(UnreadableException.class)
        .hasMessage("malformed");
  }

  @Test
  void aDtdIsNotLoadedAndAddsNoAttributes() {
    Xml root = parse("<!DOCTYPE r SYSTEM 'missing.dtd' [<!ATTLIST r hidden CDATA '1'>]><r a='b'/>");
    assertThat(root.attributes()).containsExactly(Map.entry("a", "b"));
  }

  @Test
  void paddingAfterTheRootIsIgnored() {
    assertThat(parse("<r>Seen &amp; kept</r>\0\0").text()).isEqualTo("Seen & kept");
  }
}
