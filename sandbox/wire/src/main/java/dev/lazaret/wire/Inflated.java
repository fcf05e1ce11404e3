package dev.lazaret.wire;

/**
 * The sizes of a file's compressed parts once they are unpacked, by which the host tells whether
 * the malware scanner could read them.
 *
 * @param largest the bytes of the largest part
 * @param total the bytes of all parts
 */
public record Inflated(long largest, long total, int parts) {
  public static final Inflated NOTHING = new Inflated(0, 0, 0);

  public static Inflated part(long bytes) {
    return new Inflated(bytes, bytes, 1);
  }

  public Inflated and(Inflated other) {
    return new Inflated(Math.max(largest, other.largest), total + other.total, parts + other.parts);
  }
}
