package dev.lazaret.gateway.mail;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.settings.Settings;
import dev.lazaret.testing.Homes;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutboundSettingsTest {
  @Test
  void aWrongSettingIsNamedWithItsLine(@TempDir Path other) {
    Settings settings =
        Homes.with(
            other,
            """
            outbound:
              smtp: {host: smtp.example.com, tls: none}
              from: purchasing
              templates:
                chase: {subject: "{order}", text: Hello}
            """);
    assertThatThrownBy(() -> OutboundSettings.from(settings))
        .hasMessageContainingAll(
            "line 2, /outbound/smtp/tls",
            "line 3, /outbound/from",
            "line 5, /outbound/templates/chase: the slot {order}");
  }
}
