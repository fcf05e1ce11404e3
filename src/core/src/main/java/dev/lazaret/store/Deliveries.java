package dev.lazaret.store;

import dev.lazaret.access.Task;
import dev.lazaret.access.Tasks;
import dev.lazaret.store.sql.Database;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Counts the attempts at the current message of each ordered queue, across crashes. A message is
 * therefore charged to its task only once, and one that keeps crashing nodes can be recognised.
 */
public final class Deliveries {
  /** A message's place: a queue such as a partition, and what identifies the message in it. */
  public record Position(String queue, String message) {}

  private final Database database;
  private final Tasks tasks;

  Deliveries(Database database, Tasks tasks) {
    this.database = database;
    this.tasks = tasks;
  }

  /**
   * Counts an attempt, and at the first spends one request and the bytes. Returns the number of
   * attempts with this one, or nothing if the budget does not cover the message.
   */
  public OptionalInt begin(Position position, Task task, long bytes) {
    return database.write(
        sql -> {
          Optional<Integer> attempts =
              sql.first(
                  "UPDATE deliveries SET attempts = attempts + 1 WHERE queue = ? AND message = ? RETURNING attempts",
                  row -> row.integer("attempts"),
                  position.queue(),
                  position.message());
          if (attempts.isPresent()) {
            return OptionalInt.of(attempts.get());
          }
          if (!tasks.spend(sql, task, 1, bytes)) {
            return OptionalInt.empty();
          }
          sql.update(
              "INSERT INTO deliveries (queue, message, attempts) VALUES (?, ?, 1)"
                  + " ON CONFLICT (queue) DO UPDATE SET message = excluded.message, attempts = 1",
              position.queue(),
              position.message());
          return OptionalInt.of(1);
        });
  }

  /** Resets the count after an outage, since the message did not crash the node. */
  public void forgive(Position position) {
    database.update(
        "UPDATE deliveries SET attempts = 0 WHERE queue = ? AND message = ?",
        position.queue(),
        position.message());
  }
}
