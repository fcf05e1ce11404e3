package dev.lazaret.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("integration")
class RunscChoiceTest {
  /** A mirror with the versions 3 and 2, as programs that say only that. */
  private static final String MIRROR =
      """
      shift
      version=$((${2:-4} - 1))
      [ $version -ge 2 ] || exit 1
      printf '#!/bin/sh\\necho runsc version %s\\n' $version >"$1"
      chmod +x "$1"
      echo $version >"$1.version"
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "none, '', 3",
    "none, 3, 2",
    "recent, '', recent",
    "recent, recent, 3",
    "old, '', 3",
    "old, 3 2, old"
  })
  void theNewestThatStartsASandboxIsChosen(String installed, String broken, String chosen)
      throws IOException {
    assertThat(choose(installed, broken).version()).isEqualTo(chosen);
  }

  @Test
  void whereNoneWorksTheFirstFailureIsReportedAndNotRemembered() throws IOException {
    assertThatThrownBy(() -> choose("none", "3 2")).hasMessage("3 does not start");
    assertThat(choose("none", "").version()).isEqualTo("3");
  }

  @Test
  void aVersionThatFailedIsNotTriedAtEachStart() throws IOException {
    choose("none", "3");
    assertThat(choose("none", "").version()).isEqualTo("2");
  }

  private Runsc choose(String installed, String broken) throws IOException {
    Path program = folder.resolve("installed");
    String flags = installed.equals("recent") ? "echo '  -directfs'" : "";
    Files.writeString(program, "#!/bin/sh\necho runsc version " + installed + "\n" + flags);
    assertThat(program.toFile().setExecutable(true)).isTrue();
    RunscChoice.Trial trial =
        runsc -> {
          if (broken.contains(runsc.version())) {
            throw new IOException(runsc.version() + " does not start");
          }
        };
    return new RunscChoice(new Cache(folder), MIRROR, trial, step -> {})
        .newestThatWorks(installed.equals("none") ? Optional.empty() : Optional.of(program));
  }
}
