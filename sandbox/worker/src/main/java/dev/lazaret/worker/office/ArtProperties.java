package dev.lazaret.worker.office;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.apache.poi.ddf.AbstractEscherOptRecord;
import org.apache.poi.ddf.EscherArrayProperty;
import org.apache.poi.ddf.EscherComplexProperty;
import org.apache.poi.ddf.EscherContainerRecord;
import org.apache.poi.ddf.EscherProperty;
import org.apache.poi.ddf.EscherRecord;
import org.apache.poi.ddf.EscherSimpleProperty;
import org.jspecify.annotations.Nullable;

/**
 * The properties of one OfficeArt shape of a doc, xls or ppt file, by their numbers in MS-ODRAW.
 */
public final class ArtProperties {
  static final int ROTATION = 0x004;
  static final int WRAP_TEXT = 0x085;
  static final int ANCHOR_TEXT = 0x087;
  static final int TEXT_FLOW = 0x088;
  static final int NEXT_BOX = 0x08a;
  static final int WORD_ART = 0x0c0;
  static final int PICTURE = 0x104;
  static final int VERTICES = 0x145;
  static final int FILL_TYPE = 0x180;
  static final int FILL_COLOUR = 0x181;
  static final int FILL_OPACITY = 0x182;
  static final int FILL_BACK_COLOUR = 0x183;
  static final int FILL_BACK_OPACITY = 0x184;
  static final int FILL_PICTURE = 0x186;
  static final int LINE_COLOUR = 0x1c0;
  static final int MASTER = 0x301;
  static final int NAME = 0x380;
  static final int DESCRIPTION = 0x381;

  /**
   * A boolean property, with its word and bit. The same bit of the word's upper half says whether
   * the property is set at all.
   */
  enum Flag {
    GROWS(0x0bf, 0x02),
    FILLED(0x1bf, 0x10),
    OUTLINED(0x1ff, 0x08),
    HIDDEN(0x3bf, 0x02);

    private final int word;
    private final int bit;

    Flag(int word, int bit) {
      this.word = word;
      this.bit = bit;
    }
  }

  private final List<EscherProperty> properties = new ArrayList<>();

  /** POI gives null for a shape whose record a damaged file lacks, such as a slide's background. */
  public ArtProperties(@Nullable EscherContainerRecord shape) {
    if (shape == null) {
      throw new UnreadableException(Failure.MALFORMED);
    }
    add(shape);
  }

  /** Adds the properties of a shape that this one inherits from. */
  void add(EscherContainerRecord shape) {
    for (EscherRecord child : shape) {
      if (child instanceof AbstractEscherOptRecord table) {
        properties.addAll(table.getEscherProperties());
      }
    }
  }

  public int number(int id, int absent) {
    for (EscherProperty property : properties) {
      if (property.getPropertyNumber() == id && property instanceof EscherSimpleProperty simple) {
        return simple.getPropertyValue();
      }
    }
    return absent;
  }

  boolean has(int id) {
    return properties.stream().anyMatch(property -> property.getPropertyNumber() == id);
  }

  boolean flag(Flag flag, boolean absent) {
    for (EscherProperty property : properties) {
      if (property.getPropertyNumber() == flag.word
          && property instanceof EscherSimpleProperty simple
          && (simple.getPropertyValue() & (flag.bit << 16 | flag.bit)) != 0) {
        return (simple.getPropertyValue() & flag.bit) != 0;
      }
    }
    return absent;
  }

  String text(int id) {
    for (EscherProperty property : properties) {
      if (property.getPropertyNumber() == id && property instanceof EscherComplexProperty complex) {
        return new String(complex.getComplexData(), StandardCharsets.UTF_16LE).split("\0", 2)[0];
      }
    }
    return "";
  }

  public List<OfficeContent> altText() {
    String text = text(DESCRIPTION);
    return text.isBlank() ? List.of() : List.of(new OfficeContent.Aside(Extra.ALT_TEXT, text));
  }

  /** Returns whether the shape's own path has four corners on two upright and two level lines. */
  boolean outlinesItsBox() {
    for (EscherProperty property : properties) {
      if (property.getPropertyNumber() == VERTICES
          && property instanceof EscherArrayProperty points
          && points.getNumberOfElementsInArray() <= 6) {
        var across = new HashSet<ByteBuffer>();
        var down = new HashSet<ByteBuffer>();
        var corners = new HashSet<ByteBuffer>();
        for (byte[] point : points) {
          across.add(ByteBuffer.wrap(point, 0, point.length / 2));
          down.add(ByteBuffer.wrap(point, point.length / 2, point.length / 2));
          corners.add(ByteBuffer.wrap(point));
        }
        return across.size() == 2 && down.size() == 2 && corners.size() == 4;
      }
    }
    return false;
  }
}
