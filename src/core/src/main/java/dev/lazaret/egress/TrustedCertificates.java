package dev.lazaret.egress;

import dev.lazaret.error.UsageException;
import dev.lazaret.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Chooses the certificates to trust on a connection to one of the operator's own servers. */
public final class TrustedCertificates {
  private TrustedCertificates() {}

  /** Trusts only the certificates in the PEM file, or Java's trust store if no file is named. */
  public static SSLSocketFactory in(Settings settings, @Nullable String pemFile) {
    if (pemFile == null) {
      return (SSLSocketFactory) SSLSocketFactory.getDefault();
    }
    Path file = settings.path(pemFile);
    try (InputStream in = Files.newInputStream(file)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        trusted.setCertificateEntry(String.valueOf(trusted.size()), each);
      }
      var managers = TrustManagerFactory.getInstance("PKIX");
      managers.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, managers.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException | GeneralSecurityException e) {
      throw new UsageException(
          "Cannot read certificates from " + file + ". Name a readable PEM file.", e);
    }
  }
}
