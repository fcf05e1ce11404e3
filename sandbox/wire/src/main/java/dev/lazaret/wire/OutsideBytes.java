package dev.lazaret.wire;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bytes from outside. They print as a size and a digest, and opening them takes a {@link Purpose},
 * so one search finds every reader.
 */
public final class OutsideBytes {
  /** Larger content goes to disk, so that large inputs do not fill the host's memory. */
  private static final int MEMORY_LIMIT = 1 << 20;

  /** The only reasons to look at the bytes. None of them parses a document on the host. */
  public enum Purpose {
    CROSS_THE_WIRE,
    FIND_ADDRESSES,
    MALWARE_SCAN,
    ROBOTS_FILE,
    SCANNED_TEXT,
    STORE
  }

  /** The stream held more than the limit. */
  public static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1L;

    TooLarge(long limit) {
      super("more than " + limit + " bytes");
    }
  }

  private final Supplier<InputStream> opener;
  private final @Nullable Spool spool;
  private final long size;
  private final String sha256;

  private OutsideBytes(
      Supplier<InputStream> opener, @Nullable Spool spool, long size, MessageDigest digest) {
    this.spool = spool;
    this.opener = opener;
    this.size = size;
    this.sha256 = HexFormat.of().formatHex(digest.digest());
  }

  /** Takes over the array, which the caller must not change afterwards. */
  public static OutsideBytes of(byte[] bytes) {
    MessageDigest digest = newDigest();
    digest.update(bytes);
    return new OutsideBytes(() -> new ByteArrayInputStream(bytes), null, bytes.length, digest);
  }

  /** Reads a stream to its end, without closing it. */
  public static OutsideBytes read(InputStream source, long limit) throws IOException {
    return read(source, limit, MEMORY_LIMIT);
  }

  /** Reads a stream to its end, and uses a temporary file beyond {@code memoryLimit} bytes. */
  public static OutsideBytes read(InputStream source, long limit, int memoryLimit)
      throws IOException {
    MessageDigest digest = newDigest();
    var in = new DigestInputStream(source, digest);
    byte[] head = in.readNBytes((int) Math.min(memoryLimit, limit) + 1);
    if (head.length > limit) {
      throw new TooLarge(limit);
    }
    if (head.length <= memoryLimit) {
      return new OutsideBytes(() -> new ByteArrayInputStream(head), null, head.length, digest);
    }
    var spool = new Spool();
    long size = head.length;
    try {
      spool.append(ByteBuffer.wrap(head));
      byte[] chunk = new byte[1 << 16];
      for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
        size += count;
        if (size > limit) {
          throw new TooLarge(limit);
        }
        spool.append(ByteBuffer.wrap(chunk, 0, count));
      }
    } catch (IOException | RuntimeException e) {
      spool.discard();
      throw e;
    }
    return new OutsideBytes(spool::open, spool, size, digest);
  }

  public InputStream open(Purpose purpose) {
    return opener.get();
  }

  /**
   * Frees the temporary file now, for bytes that another thread read. They cannot be read again.
   */
  public void discard() {
    if (spool != null) {
      spool.discard();
    }
  }

  public long size() {
    return size;
  }

  public String sha256() {
    return sha256;
  }

  @Override
  public String toString() {
    return size + " bytes, sha256:" + sha256;
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
