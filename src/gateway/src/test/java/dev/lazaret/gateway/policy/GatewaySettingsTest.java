package dev.lazaret.gateway.policy;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.error.UsageException;
import dev.lazaret.testing.Homes;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatewaySettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          crm   | {effect: delete}                                      | 7 | human-only
          crm   | {confidential: true}                                  | 7 | effect
          crm   | {effect: read, limit: {per_task: 1}}                  | 7 | limit
          crm   | {effect: read, arguments: {a: {max: lots}}}           | 7 | number
          crm   | {effect: read, arguments: {a: {min: 2, max: 1}}}      | 7 | min is above max
          crm   | {effect: read, arguments: {a: {from: records}}}       | 7 | not-external
          crm   | {effect: read, arguments: {a: {from: "tool:crm.no"}}} | 7 | no tool crm.no
          crm   | {effect: human-only, approve: always}                 | 7 | no approval reaches
          c__rm | {effect: read}                                        | 3 | single underscores
          """)
  void namesTheLineAndCauseOfAWrongPolicy(
      String server, String tool, int line, String cause, @TempDir Path home) {
    String yaml =
        """
        gateway:
          servers:
            %s:
              command: [crm]
              tools:
                fine: {effect: read}
                wrong: %s
        """
            .formatted(server, tool);

    assertThatThrownBy(() -> GatewaySettings.from(Homes.with(home, yaml.replace("\n", "\r\n"))))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("line " + line + ",", cause);
  }
}
