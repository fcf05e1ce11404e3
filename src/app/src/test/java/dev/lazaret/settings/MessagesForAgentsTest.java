package dev.lazaret.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.error.FaultReports;
import dev.lazaret.error.UsageException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessagesForAgentsTest {
  @ParameterizedTest
  @CsvSource({
    "Cannot read /srv/our home/keys/portal.txt. Check it., Cannot read portal.txt. Check it.",
    "Correct its address: /run/clamav/clamd.ctl, Correct its address: clamd.ctl",
    "See docs/fields.md or https://example.com/a/b., See docs/fields.md or https://example.com/a/b."
  })
  void aMessageLosesTheServersFolders(String message, String shown) {
    assertThat(FaultReports.forAgent(new UsageException(message))).isEqualTo(shown);
  }
}
