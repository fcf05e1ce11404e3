package dev.lazaret.worker;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.poi.util.StringUtil;
import org.jspecify.annotations.Nullable;

/** Fonts that draw a tick, a box or a Greek letter where the file has a Latin letter. */
public final class SymbolFonts {
  /** Windows also keeps a symbol font's characters at this place in the private use area. */
  public static final int PRIVATE_USE = 0xf000;

  /** Stands for a picture that the tables lack, so that a marked cell does not read as empty. */
  private static final String ORNAMENT = "•";

  private static final String SYMBOL = "symbol";

  /** Editors store the codes from 0x80 to 0x9f as the letters that Windows has there. */
  private static final String WINDOWS_LETTERS = windowsLetters();

  /** Each entry is a code in hexadecimal, and the characters from that code on. */
  private static final Map<String, Map<Integer, String>> PICTURES =
      Map.of(
          "wingdings",
          table(
              "22✂ 28☎✆✉✉ 43👍👎☜☞ 4a☺😐☹ 4e☠ 6c●○■☐☐☐☐ 75◆❖ 78☒ 80⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"
                  + " a0▪○○○◉◎○▪☐ ab★ d8➢ df←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⇔ fb✗✓☒☑"),
          "wingdings2",
          table(
              "27☎ 2a☐ 30☐ 4f✗✓☒☑☒☒⊗⊗ 69⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿ 97●●○○○ 9d◉◉ a1■■☐☐☐☐"
                  + " cd✗✗✗✗✗✗✗ ea★"),
          "wingdings3",
          table("21←→↑↓↖↗↙↘ 66←→↑↓↖↗↙↘ 70▲▼△▽◀▶◁▷"),
          "webdings",
          table("33◀▶▲▼ 3c■● 61✓ 63☐ 67■ 6e● 72✗"),
          "marlett",
          table("33◀▶▲▼ 61✓✓ 72✗"),
          "zapfdingbats",
          table("22✂ 25☎✆ 29✉ 2b☞ 33✓✓✗✗✗✗ 48★ 6c●○■☐☐☐☐▲▼◆❖ ac①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿ d4→→↔↕"));

  private SymbolFonts() {}

  public static boolean includes(String font) {
    String family = family(font);
    return family.equals(SYMBOL) || PICTURES.containsKey(family);
  }

  /** Returns what the font draws for a code of one byte; null if we know no character for it. */
  public static @Nullable String character(String font, int code) {
    String family = family(font);
    if (!family.equals(SYMBOL)) {
      return PICTURES.getOrDefault(family, Map.of()).get(code);
    }
    String mapped = StringUtil.mapMsCodepointString(Character.toString(PRIVATE_USE + code));
    return mapped.isBlank() || Character.getType(mapped.charAt(0)) == Character.PRIVATE_USE
        ? null
        : mapped;
  }

  /** Returns the text as the font draws it, which for an ordinary font is the text itself. */
  public static String asDrawn(String font, String text) {
    if (font.isEmpty() || !includes(font)) {
      return text;
    }
    var drawn = new StringBuilder();
    for (char letter : text.toCharArray()) {
      int windows = WINDOWS_LETTERS.indexOf(letter);
      int code = windows >= 0 ? 0x80 + windows : isPrivate(letter) ? letter & 0xff : letter;
      if (code <= ' ' || code > 0xff || letter == '\u00a0') {
        drawn.append((char) code);
      } else {
        String character = character(font, code);
        drawn.append(character == null ? ORNAMENT : character);
      }
    }
    return drawn.toString();
  }

  /** A slide's run has a second font, which draws only its characters from the private use area. */
  public static String withSymbols(String symbolFont, String ownFont, String text) {
    if (includes(ownFont) || text.chars().noneMatch(SymbolFonts::isPrivate)) {
      return text;
    }
    var drawn = new StringBuilder();
    for (char letter : text.toCharArray()) {
      drawn.append(asDrawn(isPrivate(letter) ? symbolFont : "", String.valueOf(letter)));
    }
    return drawn.toString();
  }

  public static boolean isPrivate(int letter) {
    return (letter & ~0xff) == PRIVATE_USE;
  }

  private static String family(String font) {
    String name = font.toLowerCase(Locale.ROOT).replace(" ", "").replace("-regular", "");
    return switch (name) {
      case "symbolmt" -> SYMBOL;
      case "itczapfdingbats", "dingbats", "monotypesorts" -> "zapfdingbats";
      default -> name;
    };
  }

  private static Map<Integer, String> table(String entries) {
    Map<Integer, String> table = new HashMap<>();
    for (String entry : entries.split(" ", -1)) {
      int code = Integer.parseInt(entry, 0, 2, 16);
      for (int character : entry.substring(2).codePoints().toArray()) {
        table.put(code++, Character.toString(character));
      }
    }
    return Map.copyOf(table);
  }

  private static String windowsLetters() {
    byte[] codes = new byte[0x20];
    for (int i = 0; i < codes.length; i++) {
      codes[i] = (byte) (0x80 + i);
    }
    return new String(codes, Charset.forName("windows-1252"));
  }
}
