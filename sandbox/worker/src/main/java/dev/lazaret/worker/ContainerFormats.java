package dev.lazaret.worker;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Looks inside zip and OLE containers for the format that they hold. */
public final class ContainerFormats {
  /** A list of parts takes about 200 bytes a part. */
  private static final int MAX_INDEX_BYTES = 8 << 20;

  private static final int OLE_SECTOR = 512;

  private static final Map<Format, Pattern> MAIN_PARTS =
      Map.of(
          Format.DOCX, mainPart("wordprocessingml|ms-word"),
          Format.XLSX, mainPart("spreadsheetml|ms-excel"),
          Format.PPTX, mainPart("presentationml|ms-powerpoint"));

  private ContainerFormats() {}

  private static Pattern mainPart(String family) {
    return Pattern.compile("(?i)\\.(" + family + ")\\.[a-z.]{1,40}\\.main\\+xml");
  }

  static boolean isZip(String start) {
    return start.startsWith("PK\3\4") || start.startsWith("PK\5\6") || start.startsWith("PK\7\10");
  }

  static boolean isOle(String start) {
    return start.startsWith("\u00d0\u00cf\u0011\u00e0\u00a1\u00b1\u001a\u00e1");
  }

  /** Opens a zip by its directory, which stands at the end and so is missing from a cut-off one. */
  public static ZipFile openZip(byte[] bytes) {
    try {
      ZipFile zip =
          ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes)).get();
      // The directory that was found is that of an archive stored inside this one.
      if (zip.getFirstLocalFileHeaderOffset() > 0) {
        zip.close();
        throw new UnreadableException(Failure.TRUNCATED);
      }
      return zip;
    } catch (IOException e) {
      throw new UnreadableException(Failure.TRUNCATED, e);
    }
  }

  static Format inZip(byte[] bytes) throws IOException {
    try (ZipFile zip = openZip(bytes)) {
      String parts = read(zip, "[Content_Types].xml");
      if (!parts.isEmpty()) {
        List<Format> formats =
            MAIN_PARTS.entrySet().stream()
                .filter(main -> main.getValue().matcher(parts).find())
                .map(Map.Entry::getKey)
                .toList();
        if (formats.size() != 1) {
          throw new UnreadableException(Failure.UNSUPPORTED_TYPE);
        }
        return formats.get(0);
      }
      String mediaType = read(zip, "mimetype").strip();
      if (mediaType.startsWith("application/")) {
        return openDocument(mediaType, read(zip, "META-INF/manifest.xml"));
      }
      if (zip.getEntry("META-INF/MANIFEST.MF") != null || zip.getEntry("classes.dex") != null) {
        throw new UnreadableException(Failure.UNSUPPORTED_TYPE);
      }
      return Format.ZIP;
    }
  }

  private static Format openDocument(String mediaType, String manifest) {
    if (manifest.contains(":encryption-data")) {
      throw new UnreadableException(Failure.PASSWORD);
    }
    return List.of(Format.ODT, Format.ODS, Format.ODP).stream()
        .filter(format -> mediaType.startsWith(format.mediaType()))
        .findFirst()
        .orElseThrow(() -> new UnreadableException(Failure.UNSUPPORTED_TYPE));
  }

  private static String read(ZipFile zip, String name) throws IOException {
    ZipArchiveEntry entry = zip.getEntry(name);
    if (entry == null || !zip.canReadEntryData(entry)) {
      return "";
    }
    try (InputStream in = zip.getInputStream(entry)) {
      // What is looked for is ASCII, so UTF-16 needs only its zero bytes dropped.
      return new String(in.readNBytes(MAX_INDEX_BYTES), StandardCharsets.ISO_8859_1)
          .replace("\0", "");
    }
  }

  static Format inOle(byte[] bytes) throws IOException {
    Set<String> names;
    try (var ole = new POIFSFileSystem(new ByteArrayInputStream(bytes))) {
      names =
          ole.getRoot().getEntryNames().stream()
              .map(name -> name.toLowerCase(Locale.ROOT))
              .collect(Collectors.toSet());
    } catch (IOException | RuntimeException e) {
      ReaderFaults.rethrowIfOurs(e);
      boolean cut = e instanceof IndexOutOfBoundsException || bytes.length % OLE_SECTOR != 0;
      throw new UnreadableException(cut ? Failure.TRUNCATED : Failure.MALFORMED, e);
    }
    if (names.contains("encryptedpackage")) {
      return inZip(OleFiles.decrypted(bytes));
    } else if (names.contains("worddocument")) {
      return Format.DOC;
    } else if (names.contains("workbook") || names.contains("book")) {
      return Format.XLS;
    } else if (names.contains("powerpoint document")) {
      return Format.PPT;
    } else if (names.stream().anyMatch(name -> name.startsWith("__substg1.0_"))) {
      return Format.MSG;
    }
    throw new UnreadableException(Failure.UNSUPPORTED_TYPE);
  }
}
