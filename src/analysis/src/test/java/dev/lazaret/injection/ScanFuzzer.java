package dev.lazaret.injection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * The matching view leads back into the text, so scanning ends, and a second scan changes nothing.
 */
public final class ScanFuzzer {
  private ScanFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    String once = Scans.scan(new String(data, UTF_8)).value();
    assertThat(Scans.scan(once).value()).isEqualTo(once);
  }
}
