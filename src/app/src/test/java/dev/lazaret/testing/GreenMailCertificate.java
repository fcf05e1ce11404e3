package dev.lazaret.testing;

import java.nio.file.Files;
import java.nio.file.Path;

/** GreenMail loads its key once for each JVM, so all tests must share one certificate. */
public final class GreenMailCertificate {
  private static TestCertificate shared;

  private GreenMailCertificate() {}

  public static synchronized TestCertificate copiedTo(Path folder) throws Exception {
    if (shared == null) {
      Path kept = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "mail");
      shared = TestCertificate.create(kept.toAbsolutePath(), "ip:127.0.0.1");
      System.setProperty("greenmail.tls.keystore.file", shared.keyStore().toString());
      System.setProperty("greenmail.tls.keystore.password", TestCertificate.PASSWORD);
    }
    return new TestCertificate(
        copy(shared.certificate(), folder),
        copy(shared.key(), folder),
        copy(shared.keyStore(), folder),
        shared.context());
  }

  private static Path copy(Path file, Path folder) throws Exception {
    return Files.copy(file, folder.resolve(file.getFileName()));
  }
}
