package dev.lazaret.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate as PEM files, and a context that both presents and trusts it. */
public record TestCertificate(Path certificate, Path key, Path keyStore, SSLContext context) {
  public static final String PASSWORD = "changeit";

  /** {@code names} is in keytool's form, such as "dns:localhost,ip:127.0.0.1". */
  public static TestCertificate create(Path folder, String names)
      throws IOException, GeneralSecurityException, InterruptedException {
    Path file = folder.resolve("test.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-alias",
            "test",
            "-keyalg",
            "RSA",
            "-keysize",
            "2048",
            "-dname",
            "CN=test",
            "-ext",
            "san=" + names,
            "-keystore",
            file.toString(),
            "-storepass",
            PASSWORD)
        .start()
        .waitFor();
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    var keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, PASSWORD.toCharArray());
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return new TestCertificate(
        pem(folder.resolve("test.crt"), "CERTIFICATE", store.getCertificate("test").getEncoded()),
        pem(
            folder.resolve("test.key"),
            "PRIVATE KEY",
            store.getKey("test", PASSWORD.toCharArray()).getEncoded()),
        file,
        context);
  }

  private static Path pem(Path file, String label, byte[] der) throws IOException {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return Files.writeString(
        file, "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n");
  }
}
