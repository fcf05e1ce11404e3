package dev.lazaret.injection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.settings.Home;
import dev.lazaret.settings.Settings;
import java.nio.file.Path;

/**
 * The matching view leads back into the text, so scanning ends, and a second scan changes nothing.
 */
public final class ScanFuzzer {
  private static final Neutraliser RULES =
      Neutraliser.load(Settings.load(Home.at(Path.of("target/fuzz/home"))));

  private ScanFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    var scanner = new TextScanner(() -> RULES);
    String once = scanner.scan(new String(data, UTF_8)).text();
    assertThat(scanner.scan(once).text()).isEqualTo(once);
  }
}
