package dev.lazaret.access;

/** Something new with its token, which is stored only as a hash and cannot be shown again. */
public record Issued<T>(T value, String token) {
  @Override
  public String toString() {
    return value.toString();
  }
}
