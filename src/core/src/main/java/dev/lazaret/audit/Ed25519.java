package dev.lazaret.audit;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.NamedParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.Optional;

/** Signatures in base64, and public keys in the base64 that stands inside a PEM file. */
final class Ed25519 {
  private static final String NAME = "Ed25519";

  private final KeyPair pair;

  /** The JDK cannot derive a public key from a seed, so the seed is passed in as its randomness. */
  Ed25519(byte[] seed) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(NAME, "SunEC");
      generator.initialize(
          NamedParameterSpec.ED25519,
          new SecureRandom() {
            @Override
            public void nextBytes(byte[] into) {
              System.arraycopy(seed, 0, into, 0, into.length);
            }
          });
      pair = generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  String publicKey() {
    return Base64.getEncoder().encodeToString(pair.getPublic().getEncoded());
  }

  String sign(String text) {
    try {
      Signature signer = Signature.getInstance(NAME);
      signer.initSign(pair.getPrivate());
      signer.update(text.getBytes(StandardCharsets.UTF_8));
      return Base64.getEncoder().encodeToString(signer.sign());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  static Optional<PublicKey> parse(String publicKey) {
    try {
      var encoded = new X509EncodedKeySpec(Base64.getDecoder().decode(publicKey.strip()));
      return Optional.of(KeyFactory.getInstance(NAME).generatePublic(encoded));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  static boolean verifies(PublicKey key, String text, String signature) {
    try {
      Signature checker = Signature.getInstance(NAME);
      checker.initVerify(key);
      checker.update(text.getBytes(StandardCharsets.UTF_8));
      return checker.verify(Base64.getDecoder().decode(signature));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return false;
    }
  }
}
