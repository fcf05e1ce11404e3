package dev.lazaret.audit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.json.Json;
import dev.lazaret.settings.Misuse;
import dev.lazaret.settings.Unavailable;
import dev.lazaret.store.sql.Database;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.PublicKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Signs where the chains stand, and verifies the log. Whoever can write the database can cut a
 * chain or hash it anew, and only a signed head that they cannot reach shows it.
 */
public final class SignedHeads {
  /** What one line of the file says, without its signature. */
  public record Statement(Instant time, List<ChainHead> chains, String publicKey) {}

  private final Database database;
  private final Path file;
  private final Supplier<byte[]> seed;
  private List<ChainHead> lastSigned = List.of();

  public SignedHeads(Database database, Path file, Supplier<byte[]> seed) {
    this.database = database;
    this.file = file;
    this.seed = seed;
  }

  /** Appends a signed line to the file, and returns it to be sent elsewhere. */
  public synchronized String sign() {
    var key = new Ed25519(seed.get());
    var statement = new Statement(database.now(), database.read(ChainHead::all), key.publicKey());
    ObjectNode json = Json.MAPPER.valueToTree(statement);
    String line = Canonical.of(json.put("signature", key.sign(Canonical.of(json))));
    // One appending write, so that the lines of several processes do not mix.
    try (var out = new FileOutputStream(file.toFile(), true)) {
      if (Files.size(file) == 0) {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
      }
      out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
      out.getFD().sync();
    } catch (IOException e) {
      throw new Unavailable("Cannot append to " + file + ". Check store.heads and the disk.", e);
    }
    lastSigned = statement.chains();
    return line;
  }

  /** Signs, unless nothing was logged since this process last did. */
  public synchronized Optional<String> signIfMoved() {
    return database.read(ChainHead::all).equals(lastSigned)
        ? Optional.empty()
        : Optional.of(sign());
  }

  /** Verifies the log against our own file and key. It reads every event. */
  public Verification verify() {
    return verify(null, null);
  }

  /** The same, with a copy of the file or a public key that was kept elsewhere. */
  public Verification verify(@Nullable Path copy, @Nullable String publicKey) {
    PublicKey key =
        Ed25519.parse(publicKey == null ? new Ed25519(seed.get()).publicKey() : publicKey)
            .orElseThrow(
                () -> new Misuse("That is no public key. Give the 'public_key' of a signed head."));
    Path source = copy == null ? file : copy;
    List<String> lines = copy == null && !Files.exists(file) ? List.of() : lines(source);
    List<Statement> statements = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String fault = source + ": line " + (i + 1) + " is damaged, or another key signed it";
      if (!lines.get(i).isBlank()) {
        verified(lines.get(i), key).ifPresentOrElse(statements::add, () -> faults.add(fault));
      }
    }
    return database.snapshot(sql -> new Verifier(sql, faults).verify(statements));
  }

  private static List<String> lines(Path source) {
    try {
      return Files.readString(source).replaceFirst("^\uFEFF", "").lines().toList();
    } catch (IOException e) {
      throw new Misuse("Cannot read " + source + ". It must be readable, and saved as UTF-8.", e);
    }
  }

  private static Optional<Statement> verified(String line, PublicKey key) {
    try {
      if (!(Json.MAPPER.readTree(line) instanceof ObjectNode json)) {
        return Optional.empty();
      }
      String signature = json.path("signature").asText();
      json.remove("signature");
      return Ed25519.verifies(key, Canonical.of(json), signature)
          ? Optional.of(Json.MAPPER.treeToValue(json, Statement.class))
          : Optional.empty();
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }
}
