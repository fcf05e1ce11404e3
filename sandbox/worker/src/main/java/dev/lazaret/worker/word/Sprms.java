package dev.lazaret.worker.word;

import dev.lazaret.worker.Units;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.poi.util.LittleEndian;
import org.jspecify.annotations.Nullable;

/** A list of Word's binary property changes. Of two with one code, the later wins. */
final class Sprms {
  static final Sprms NONE = new Sprms();

  private static final int TABLE_DEFINITION = 0xd608;

  /** The size of an operand, by the top three bits of its code; 0 where it gives its own. */
  private static final int[] SIZES = {1, 1, 2, 4, 2, 2, 0, 3};

  private final Map<Integer, byte[]> operands = new HashMap<>();

  private Sprms() {}

  static Sprms parse(byte @Nullable [] bytes, int start) {
    var sprms = new Sprms();
    int at = start;
    while (bytes != null && at + 2 < bytes.length) {
      int code = LittleEndian.getUShort(bytes, at);
      int size = SIZES[code >> 13];
      at += 2;
      if (code == TABLE_DEFINITION && at + 1 < bytes.length) {
        size = Math.max(0, LittleEndian.getUShort(bytes, at) - 1);
        at += 2;
      } else if (size == 0) {
        size = bytes[at++] & 0xff;
      }
      sprms.operands.put(code, Arrays.copyOfRange(bytes, at, at + size));
      at += size;
    }
    return sprms;
  }

  /** Returns these properties, with the others as their fallback. */
  Sprms over(Sprms base) {
    if (operands.isEmpty() || base.operands.isEmpty()) {
      return operands.isEmpty() ? base : this;
    }
    var both = new Sprms();
    both.operands.putAll(base.operands);
    // A colour or shading in the older form replaces an inherited one in the newer.
    Map.of(
            Sprm.COLOUR_INDEX,
            Sprm.COLOUR,
            Sprm.RUN_SHADING_80,
            Sprm.RUN_SHADING,
            Sprm.SHADING_80,
            Sprm.SHADING)
        .forEach(
            (older, newer) -> {
              if (has(older)) {
                both.operands.remove(newer.code);
              }
            });
    both.operands.putAll(operands);
    return both;
  }

  boolean has(Sprm sprm) {
    return operands.containsKey(sprm.code);
  }

  byte[] bytes(Sprm sprm) {
    return operands.getOrDefault(sprm.code, new byte[0]);
  }

  /** Returns an unsigned byte, or a signed number of two or four bytes. */
  int number(Sprm sprm, int absent) {
    byte[] operand = bytes(sprm);
    return switch (operand.length) {
      case 1 -> operand[0] & 0xff;
      case 2 -> LittleEndian.getShort(operand);
      case 4 -> LittleEndian.getInt(operand);
      default -> absent;
    };
  }

  boolean isOn(Sprm sprm) {
    return toggled(sprm, false);
  }

  /** Returns a switch, which may also keep (0x80) or reverse (0x81) what the style says. */
  boolean toggled(Sprm sprm, boolean inStyle) {
    int value = number(sprm, 0x80);
    return value >= 0x80 ? inStyle ^ (value == 0x81) : value != 0;
  }

  double points(Sprm sprm, double absent) {
    return has(sprm) ? number(sprm, 0) * Units.TWIP : absent;
  }
}
