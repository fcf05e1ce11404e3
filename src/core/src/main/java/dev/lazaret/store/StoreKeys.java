package dev.lazaret.store;

import dev.lazaret.error.UsageException;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.keys.Keys;
import dev.lazaret.store.keys.Secrets;
import dev.lazaret.store.sql.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the store's secret, and refuses any but the one that the database was first used with. */
final class StoreKeys {
  private static final String FILE_NAME = "store.key";

  /** As many characters as 128 random bits take in hex. */
  private static final int MIN_SECRET = 32;

  private StoreKeys() {}

  static Keys of(Settings settings, @Nullable Secret secret, Database database) {
    Optional<String> known =
        database.first(
            "SELECT key_check FROM store WHERE key_check IS NOT NULL",
            row -> row.text("key_check"));
    Path file = settings.home().created().resolve(FILE_NAME);
    if (secret == null && known.isPresent() && !Files.exists(file)) {
      throw wrongKey(file);
    }
    Keys keys = secret == null ? new Keys(Secrets.keptIn(file, 32)) : from(settings, secret);
    String check = keys.digest("check", "");
    if (!known.orElseGet(() -> claim(database, check)).equals(check)) {
      throw wrongKey(file);
    }
    return keys;
  }

  static Keys from(Settings settings, Secret secret) {
    String value = secret.reveal(settings);
    if (value.length() < MIN_SECRET) {
      throw new UsageException(
          "A key in the section 'store' is too short. Make one with 'openssl rand -hex 32'.");
    }
    return new Keys(value);
  }

  private static String claim(Database database, String check) {
    String claim = "UPDATE store SET key_check = coalesce(key_check, ?) RETURNING key_check";
    return database.write(sql -> sql.list(claim, row -> row.text("key_check"), check).get(0));
  }

  private static UsageException wrongKey(Path file) {
    return new UsageException(
        "The database was written with another key. Restore "
            + file
            + ", or set store.key to the secret that the other nodes use.");
  }
}
