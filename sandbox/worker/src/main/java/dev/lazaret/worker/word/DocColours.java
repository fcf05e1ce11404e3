package dev.lazaret.worker.word;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.OfficeFill;
import org.apache.poi.util.LittleEndian;
import org.jspecify.annotations.Nullable;

/** Colours and shading as Word 97 files store them. */
final class DocColours {
  static final int SHADING_SIZE = 10;

  private static final int[] NUMBERED = {
    0x000000, 0x0000ff, 0x00ffff, 0x00ff00, 0xff00ff, 0xff0000, 0xffff00, 0xffffff, 0x000080,
    0x008080, 0x008000, 0x800080, 0x800000, 0x808000, 0x808080, 0xc0c0c0
  };

  /**
   * These are the foreground's percentages in the first patterns. Hatches follow them, and finer
   * steps begin at 35.
   */
  private static final int[] PERCENT = {0, 100, 5, 10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90};

  private DocColours() {}

  /** Returns a numbered colour, or null for the automatic colour. */
  static @Nullable Colour indexed(int number) {
    return number >= 1 && number <= NUMBERED.length ? Colour.ofRgb(NUMBERED[number - 1]) : null;
  }

  static @Nullable Colour direct(int reference) {
    return reference >>> 24 == 0xff ? null : Units.bgr(reference);
  }

  static OfficeFill shading(Sprms sprms, Sprm newer, Sprm older) {
    return sprms.has(newer) ? shading(sprms.bytes(newer), 0) : shading80(sprms.bytes(older), 0);
  }

  /** Returns the shading with that index in a list of them. */
  static OfficeFill shading(byte[] list, int index) {
    int at = index * SHADING_SIZE;
    return at + SHADING_SIZE > list.length
        ? OfficeFill.NONE
        : pattern(
            direct(LittleEndian.getInt(list, at)),
            direct(LittleEndian.getInt(list, at + 4)),
            LittleEndian.getUShort(list, at + 8));
  }

  static OfficeFill shading80(byte[] list, int index) {
    int bits = 2 * index + 2 > list.length ? 0 : LittleEndian.getUShort(list, 2 * index);
    return pattern(indexed(bits & 31), indexed(bits >> 5 & 31), bits >> 10);
  }

  private static OfficeFill pattern(@Nullable Colour front, @Nullable Colour back, int pattern) {
    if (pattern > 62 || (pattern == 0 && back == null)) {
      return OfficeFill.NONE;
    }
    double percent =
        pattern < PERCENT.length ? PERCENT[pattern] : pattern < 35 ? 25 : (pattern - 34) * 3.5;
    return OfficeFill.pattern(front == null ? Colour.BLACK : front, percent / 100, back);
  }
}
