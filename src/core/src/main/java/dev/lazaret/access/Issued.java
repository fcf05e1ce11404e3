package dev.lazaret.access;

/** A new task, account or session with its token. Only the token's hash is stored. */
public record Issued<T>(T value, String token) {
  @Override
  public String toString() {
    return value.toString();
  }
}
