package dev.lazaret.worker;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Locale;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.OldFileFormatException;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.Entry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.util.LittleEndian;

/** The compound files that hold doc, xls, ppt and encrypted OOXML. */
public final class OleFiles {
  private static final long SIGNATURE = 0xE11AB1A1E011CFD0L;
  private static final int HEADER = 512;

  /** Reads the document in a compound file. */
  public interface Reader {
    void read(POIFSFileSystem files) throws IOException;
  }

  private OleFiles() {}

  /** Opens the file, reports its macros and objects, and names the cause if it cannot be read. */
  public static void read(byte[] bytes, ReadingBuilder out, Reader reader) throws IOException {
    if (isCutShort(bytes)) {
      throw new UnreadableException(Failure.TRUNCATED);
    }
    try (var files = new POIFSFileSystem(new ByteArrayInputStream(bytes))) {
      reader.read(files);
      for (Entry entry : files.getRoot()) {
        String name = entry.getName().toUpperCase(Locale.ROOT);
        if (name.equals("MACROS") || name.startsWith("_VBA_PROJECT")) {
          out.remove(RemovalRule.MACRO, "", name);
        } else if (entry instanceof DirectoryEntry folder
            && !folder.isEmpty()
            && name.matches("OBJECTPOOL|MBD.*")) {
          out.remove(RemovalRule.EMBEDDED_OBJECT, "", name);
        }
      }
    } catch (EncryptedDocumentException e) {
      throw new UnreadableException(Failure.PASSWORD, e);
    } catch (OldFileFormatException e) {
      throw new UnreadableException(Failure.UNSUPPORTED_TYPE, e);
    }
  }

  /** Returns an OOXML package as it is or, if Excel's default password opens it, decrypted. */
  public static byte[] decrypted(byte[] bytes) {
    if (bytes.length < Long.BYTES || LittleEndian.getLong(bytes, 0) != SIGNATURE) {
      return bytes;
    }
    if (isCutShort(bytes)) {
      throw new UnreadableException(Failure.TRUNCATED);
    }
    try (var files = new POIFSFileSystem(new ByteArrayInputStream(bytes))) {
      Decryptor decryptor = new EncryptionInfo(files).getDecryptor();
      if (!decryptor.verifyPassword(Decryptor.DEFAULT_PASSWORD)) {
        throw new UnreadableException(Failure.PASSWORD);
      }
      return decryptor.getDataStream(files).readAllBytes();
    } catch (IOException | GeneralSecurityException | EncryptedDocumentException e) {
      throw new UnreadableException(Failure.PASSWORD, e);
    }
  }

  /**
   * Returns whether the allocation table, as far as the header lists it, uses a sector past the
   * end.
   */
  private static boolean isCutShort(byte[] bytes) {
    if (bytes.length < HEADER) {
      return true;
    }
    int size = LittleEndian.getUShort(bytes, 30) == 12 ? 4096 : 512;
    long sectors = (bytes.length - 1L) / size;
    int tables = Math.min(109, LittleEndian.getInt(bytes, 44));
    for (int table = 0; table < tables; table++) {
      long start = (LittleEndian.getUInt(bytes, 76 + 4 * table) + 1) * size;
      if (start + size > bytes.length) {
        return true;
      }
      for (int entry = 0; entry < size / 4; entry++) {
        if (LittleEndian.getInt(bytes, (int) start + 4 * entry) >= sectors
            && (long) table * size / 4 + entry < sectors) {
          return true;
        }
      }
    }
    return false;
  }
}
