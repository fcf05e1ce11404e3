package dev.lazaret.text;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The invisible characters taken from one text, and what they spell when read together. */
final class InvisiblePayload {
  /** Fewer bytes than this come out as printable text by chance. */
  private static final int SHORTEST_MESSAGE = 3;

  private static final int MOST_NAMED = 8;

  private final StringBuilder tags = new StringBuilder();
  private final ByteArrayOutputStream selectors = new ByteArrayOutputStream();
  private final StringBuilder others = new StringBuilder();
  private final Map<Integer, Integer> counts = new TreeMap<>();
  private boolean unusual;

  void add(int c, boolean inLongRun, boolean inWord) {
    counts.merge(c, 1, Integer::sum);
    unusual |= inLongRun || !isRoutine(c, inWord);
    if (Characters.isTag(c)) {
      int ascii = c - Characters.FIRST_TAG;
      tags.append(Character.isISOControl(ascii) ? ' ' : (char) ascii);
    } else if (Characters.isSelector(c)) {
      // The 256 selectors stand for the 256 bytes.
      selectors.write(
          c < Characters.FIRST_IDEOGRAPHIC_SELECTOR
              ? c - Characters.FIRST_SELECTOR
              : c - Characters.FIRST_IDEOGRAPHIC_SELECTOR + 16);
    } else {
      others.appendCodePoint(c);
    }
  }

  /** Whether editors and web pages commonly leave this character in ordinary text. */
  private static boolean isRoutine(int c, boolean inWord) {
    return switch (c) {
      // Soft hyphen, DOS end of file, object placeholder, emoji style, left-to-right marks.
      case 0xad, 0x1a, 0xfffc, 0xfe0e, 0xfe0f, 0x200e, 0x202a, 0x202c, 0x2066, 0x2068, 0x2069 ->
          true;
      // Break hints, joiners and the byte order mark, unless they split a word.
      case 0x200b, 0x200c, 0x200d, 0x2060, 0xfeff -> !inWord;
      default -> false;
    };
  }

  void report(Consumer<String> removed) {
    List<String> messages =
        Stream.of(Optional.of(tags.toString().strip()), printable(selectors.toByteArray()), bits())
            .flatMap(Optional::stream)
            .filter(message -> !message.isEmpty())
            .toList();
    messages.forEach(removed);
    if (messages.isEmpty() && unusual) {
      removed.accept(
          counts.entrySet().stream()
              .limit(MOST_NAMED)
              .map(each -> String.format(Locale.ROOT, "U+%04X x%d", each.getKey(), each.getValue()))
              .collect(Collectors.joining(", ")));
    }
  }

  /** Reads the two commonest characters as bits, either way round. Any other ends a byte. */
  private Optional<String> bits() {
    List<Integer> common =
        counts.entrySet().stream()
            .filter(each -> !Characters.isTag(each.getKey()))
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(Map.Entry::getKey)
            .toList();
    if (common.size() < 2) {
      return Optional.empty();
    }
    return printable(bytes(common.get(0), common.get(1)))
        .or(() -> printable(bytes(common.get(1), common.get(0))));
  }

  private byte[] bytes(int zero, int one) {
    var bytes = new ByteArrayOutputStream();
    int value = 0;
    int bits = 0;
    for (int c : (others + " ").codePoints().toArray()) {
      boolean isBit = c == zero || c == one;
      if (isBit) {
        value = value << 1 | (c == one ? 1 : 0);
        bits++;
      }
      if (bits == Byte.SIZE || (!isBit && bits > 0)) {
        // Without leading zeros, a printable character still has six bits.
        if (bits >= 6) {
          bytes.write(value);
        }
        value = 0;
        bits = 0;
      }
    }
    return bytes.toByteArray();
  }

  private static Optional<String> printable(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.UTF_8).trim();
    boolean readable =
        text.length() >= SHORTEST_MESSAGE
            && text.chars()
                .noneMatch(
                    c -> c == 0xfffd || (Character.isISOControl(c) && !Character.isWhitespace(c)));
    return readable ? Optional.of(text) : Optional.empty();
  }
}
