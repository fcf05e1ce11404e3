package dev.lazaret.worker.office;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Place;
import dev.lazaret.worker.ContainerFormats;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.xml.Xml;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * The zip file of an OOXML or OpenDocument document. All that it unpacks counts against one budget.
 */
public final class OfficePackage {
  private final ZipFile zip;
  private final ReadingBuilder out;
  private final Map<String, ZipArchiveEntry> entries = new LinkedHashMap<>();
  private final Map<String, OfficeFill> pictures = new HashMap<>();
  private final Map<String, Supplier<byte[]>> placed = new HashMap<>();
  private long unpacked;

  public OfficePackage(byte[] bytes, ReadingBuilder out) {
    this.out = out;
    zip = ContainerFormats.openZip(bytes);
    for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
      if (entry.getGeneralPurposeBit().usesEncryption()) {
        throw new UnreadableException(Failure.PASSWORD);
      }
      // If two parts have one name, we could read one of them while a person sees the other.
      if (!entry.isDirectory() && entries.put(key(entry.getName()), entry) != null) {
        throw new UnreadableException(Failure.MALFORMED);
      }
    }
  }

  private static String key(String name) {
    return name.replace('\\', '/').replaceFirst("^\\.?/", "").toLowerCase(Locale.ROOT);
  }

  public ReadingBuilder out() {
    return out;
  }

  /** Returns the parts' names in lower case. */
  public Set<String> names() {
    return entries.keySet();
  }

  public boolean has(String name) {
    return entries.containsKey(key(name));
  }

  public Xml xml(String name) {
    return xml(name, Xml.Taker.NOTHING);
  }

  /**
   * Returns the part's root, less the elements that {@code taken} accepts as they are completed.
   */
  public Xml xml(String name, Xml.Taker taken) {
    ZipArchiveEntry entry = entries.get(key(name));
    if (entry == null || entry.getSize() == 0) {
      return Xml.NONE;
    }
    try (InputStream part = open(entry)) {
      return OfficeXmlParser.parse(part, taken, out);
    } catch (IOException e) {
      throw new UnreadableException(Failure.MALFORMED, e);
    }
  }

  public byte[] bytes(String name) {
    ZipArchiveEntry entry = entries.get(key(name));
    if (entry == null) {
      return new byte[0];
    }
    try (InputStream part = open(entry)) {
      return part.readAllBytes();
    } catch (IOException e) {
      throw new UnreadableException(Failure.MALFORMED, e);
    }
  }

  public OfficeFill picture(String name) {
    return pictures.computeIfAbsent(name, key -> PictureColours.fill(() -> bytes(name)));
  }

  /** Returns a picture's bytes for a reader that deals with its text itself. */
  Supplier<byte[]> placedPicture(String name) {
    return placed.computeIfAbsent(key(name), key -> () -> bytes(key));
  }

  /**
   * Reports the other pictures that hold text, or a document that gave nothing but has pictures.
   */
  public void reportUnreadPictures() {
    var unread = new OfficePictures(out);
    for (String name : names()) {
      if (name.matches("(.*/)?(media|pictures)/.+")) {
        if (out.nextBlock() == 0) {
          PictureColours.reportUnread(out);
          return;
        }
        if (!placed.containsKey(name) && name.matches(".+\\.(png|jpe?g|gif|bmp|tiff?|[ew]mf)")) {
          unread.report(bytes(name), Place.NOWHERE);
        }
      }
    }
  }

  private InputStream open(ZipArchiveEntry entry) throws IOException {
    checkBudget(entry.getSize());
    return new ProxyInputStream(zip.getInputStream(entry)) {
      @Override
      protected void afterRead(int count) {
        unpacked += Math.max(0, count);
        checkBudget(0);
      }
    };
  }

  private void checkBudget(long more) {
    if (more > out.unpackedBytesLeft() - unpacked) {
      throw new UnreadableException(Failure.UNPACKED_TOO_LARGE);
    }
  }
}
