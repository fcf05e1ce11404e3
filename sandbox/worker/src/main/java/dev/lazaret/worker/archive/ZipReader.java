package dev.lazaret.worker.archive;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ContainerFormats;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.UnreadableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;

/** Unpacks a zip's files as members. It reads none of them, and writes nothing to disk. */
public final class ZipReader implements FormatReader {
  private static final Pattern CLUTTER =
      Pattern.compile("(?:^|/)(?:__MACOSX/|\\._[^/]*$|\\.DS_Store$|Thumbs\\.db$)");
  private static final Set<Integer> METHODS =
      Set.of(
          ZipMethod.STORED.getCode(),
          ZipMethod.DEFLATED.getCode(),
          ZipMethod.ENHANCED_DEFLATED.getCode(),
          ZipMethod.BZIP2.getCode());
  private static final int END_RECORD = 0x06054b50;
  private static final int END_RECORD_BYTES = 22;
  private static final int MAX_COMMENT_BYTES = 0xffff;

  @Override
  public void read(ReaderInput input, ReadingBuilder out) throws IOException {
    try (ZipFile zip = ContainerFormats.openZip(input.bytes())) {
      List<ZipArchiveEntry> files =
          Collections.list(zip.getEntries()).stream()
              .filter(entry -> !entry.isDirectory() && !CLUTTER.matcher(entry.getName()).find())
              .toList();
      if (files.isEmpty()) {
        throw new UnreadableException(Failure.EMPTY);
      }
      if (files.size() > input.job().allowance().members()) {
        throw new UnreadableException(Failure.TOO_MANY_MEMBERS);
      }
      if (files.stream().allMatch(ZipReader::isEncrypted)) {
        throw new UnreadableException(Failure.PASSWORD);
      }
      if (files.stream().mapToDouble(ZipArchiveEntry::getSize).sum() > out.unpackedBytesLeft()) {
        throw new UnreadableException(Failure.UNPACKED_TOO_LARGE);
      }
      for (ZipArchiveEntry file : files) {
        out.member(unpack(zip, file));
        out.remove(
            RemovalRule.METADATA, file.getComment() == null ? "" : file.getComment(), "comment");
      }
    }
    out.remove(RemovalRule.METADATA, comment(input.bytes()), "comment");
  }

  private static boolean isEncrypted(ZipArchiveEntry file) {
    return file.getGeneralPurposeBit().usesEncryption();
  }

  /** Inflates no more than the declared size, which has been counted against the allowance. */
  private static Member unpack(ZipFile zip, ZipArchiveEntry file) {
    String name = name(file);
    if (isEncrypted(file)) {
      return Member.failed(name, Failure.PASSWORD);
    }
    if (file.isUnixSymlink() || !METHODS.contains(file.getMethod())) {
      return Member.failed(name, Failure.UNSUPPORTED_TYPE);
    }
    try (InputStream in = zip.getInputStream(file)) {
      byte[] content = in.readNBytes(Math.toIntExact(file.getSize()));
      var checksum = new CRC32();
      checksum.update(content);
      boolean whole = in.read() < 0 && checksum.getValue() == file.getCrc();
      return whole ? Member.of(name, null, content) : Member.failed(name, Failure.MALFORMED);
    } catch (IOException | RuntimeException e) {
      ReaderFaults.rethrowIfOurs(e);
      return Member.failed(name, Failure.MALFORMED);
    }
  }

  /** Without the UTF-8 flag, a name should be in code page 437, but it is often UTF-8. */
  private static String name(ZipArchiveEntry file) {
    return file.getNameSource() == ZipArchiveEntry.NameSource.NAME
        ? TextDecoder.text(file.getRawName(), "text/plain; charset=IBM437")
        : file.getName();
  }

  private static String comment(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int last = bytes.length - END_RECORD_BYTES;
    for (int at = last; at >= Math.max(0, last - MAX_COMMENT_BYTES); at--) {
      if (buffer.getInt(at) == END_RECORD) {
        byte[] comment = Arrays.copyOfRange(bytes, at + END_RECORD_BYTES, bytes.length);
        return TextDecoder.text(comment, null).trim();
      }
    }
    return "";
  }
}
