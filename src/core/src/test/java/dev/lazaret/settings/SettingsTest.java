package dev.lazaret.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.error.UsageException;
import dev.lazaret.json.Schemas;
import dev.lazaret.testing.Homes;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
  @TempDir Path home;

  @Test
  void aFileAsAnEditorSavesItReadsLikeACleanOne() {
    for (String yaml :
        List.of(
            "limits:\n  pages: 7\n",
            "\uFEFFlimits:\r\n  pages: 7",
            "---\n# Ours\nsandbox:\nlimits: {pages: 7}\n\n")) {
      assertThat(Limits.from(Homes.with(home, yaml)).pages()).isEqualTo(7);
    }
  }

  @Test
  void anUnknownKeyIsNamedInEverySection() {
    Schemas.named("settings")
        .getSchemaNode()
        .get("properties")
        .fieldNames()
        .forEachRemaining(
            section ->
                assertThatThrownBy(() -> Homes.with(home, section + ": {misspelt: 1}"))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining(section));
    assertThatThrownBy(() -> Homes.with(home, "limit: {}")).hasMessageContaining("'limit'");
  }

  @Test
  void brokenYamlGivesItsLineAndNeverItsText() {
    assertThatThrownBy(() -> Homes.with(home, "limits: {}\nstore: hunter2: x"))
        .hasMessageContaining("line 2")
        .hasMessageNotContaining("hunter2");
  }
}
