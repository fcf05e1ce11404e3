package dev.lazaret.worker.pdf;

import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.SymbolFonts;
import java.awt.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.pdmodel.font.PDCIDFontType2;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDSimpleFont;
import org.apache.pdfbox.pdmodel.font.PDTrueTypeFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.font.encoding.GlyphList;
import org.jspecify.annotations.Nullable;

/**
 * The text that a glyph stands for. A font's ToUnicode map is only the author's claim and draws
 * nothing, so it is compared with the name or character that selects the glyph.
 *
 * @param text what the glyph shows; empty if that is unknown
 * @param claim what the map says instead; empty if it agrees
 */
record GlyphText(String text, String claim) {
  /** No ligature has more letters than "ffl". Clusters of other scripts and emoji run longer. */
  private static final int MAX_LATIN = 3;

  private static final int MAX_CLUSTER = 8;

  private static final Pattern LIGATURE =
      Pattern.compile(
          "f[fbhijklt]{1,2}|t[tifz]{1,2}|[cs][thkp]|Th|Qu|[iI][jJ]|[aoAO][eE]|ss|SS|ll|www");

  /** PDFBox's list of further glyph names, which has those of TeX's mathematical fonts. */
  private static final GlyphList TEX_NAMES = texNames();

  static GlyphText of(PDFont font, int code, @Nullable Shape outline) {
    GlyphText named = named(font, code, outline);
    String family = String.valueOf(font.getName()).replaceAll("^[A-Z]{6}\\+|,.*", "");
    return named.text.length() == 1 && SymbolFonts.includes(family)
        ? named.inSymbolFont(family, font.isEmbedded() ? outline : null)
        : named;
  }

  /**
   * Files call a symbol by the letter that types it, or by that letter's place in the private use
   * area. An embedded glyph that does look like the letter remains the letter.
   */
  private GlyphText inSymbolFont(String family, @Nullable Shape embedded) {
    char name = text.charAt(0);
    boolean letter = name < 0x80 && Character.isLetter(name);
    boolean typed =
        family.regionMatches(true, 0, "Symbol", 0, 6)
            ? letter && embedded != null
            : name > ' ' && name <= 0xff;
    if (!SymbolFonts.isPrivate(name)
        && (!typed || (embedded != null && GlyphOutlines.isAlike(embedded, text)))) {
      return this;
    }
    // Letters that give no sign of ours are more likely a sentence in disguise than ornaments.
    boolean disguised = letter && claim.isEmpty() && SymbolFonts.character(family, name) == null;
    return new GlyphText(SymbolFonts.asDrawn(family, text), disguised ? text : claim);
  }

  private static GlyphText named(PDFont font, int code, @Nullable Shape outline) {
    String claim = tidy(font.toUnicode(code));
    String own = tidy(selected(font, code));
    if (claim.isEmpty() || claim.equals(own)) {
      return new GlyphText(own.isEmpty() ? claim : own, "");
    }
    if (isStuffed(claim)) {
      return new GlyphText(own, claim);
    }
    if (own.isEmpty() || folded(own).equals(folded(claim))) {
      return new GlyphText(claim, "");
    }
    // Subsetting can leave names that mean nothing, so in an embedded font the shape must agree.
    boolean contradicted =
        font.isEmbedded()
            ? outline != null && GlyphOutlines.prefers(outline, own, claim)
            : isPlain(own) && !isPictorial(font);
    return contradicted ? new GlyphText(own, claim) : new GlyphText(claim, "");
  }

  /** Returns whether a text can stand for one glyph without bringing words of its own. */
  static boolean isOneSign(String text) {
    return !isStuffed(text) && !text.matches("[A-Za-z0-9]");
  }

  private static boolean isPlain(String text) {
    return text.chars().allMatch(c -> Character.getType(c) != Character.PRIVATE_USE);
  }

  /** A viewer may have this font, and its letters are then pictures. */
  private static boolean isPictorial(PDFont font) {
    return String.valueOf(font.getName()).matches("(?i).*(wingdings|webdings).*");
  }

  private static boolean isStuffed(String claim) {
    long latin = claim.chars().filter(c -> c < 0x250).count();
    boolean ligature = LIGATURE.matcher(claim).matches();
    boolean letters =
        claim.chars().filter(c -> c < 0x80 && Character.isLetterOrDigit(c)).count() > 1;
    return claim.codePointCount(0, claim.length()) > MAX_CLUSTER
        || latin > MAX_LATIN
        || (letters && !ligature && !claim.matches("\\d[/⁄]\\d"));
  }

  /** Returns the character by which the font itself knows the glyph. */
  private static @Nullable String selected(PDFont font, int code) {
    try {
      if (font instanceof PDType0Font composite) {
        return composite.getDescendantFont() instanceof PDCIDFontType2 descendant
                && font.isEmbedded()
            ? character(descendant.getTrueTypeFont(), composite.codeToGID(code))
            : null;
      }
      if (font instanceof PDTrueTypeFont trueType && font.isEmbedded()) {
        String character = character(trueType.getTrueTypeFont(), trueType.codeToGID(code));
        if (character != null && isPlain(character)) {
          return character;
        }
      }
      if (font instanceof PDSimpleFont simple && simple.getEncoding() != null) {
        String name = simple.getEncoding().getName(code);
        String known = simple.getGlyphList().toUnicode(name);
        return known != null ? known : TEX_NAMES.toUnicode(name);
      }
      return null;
    } catch (IOException | RuntimeException e) {
      ReaderFaults.rethrowIfOurs(e);
      return null;
    }
  }

  private static @Nullable String character(TrueTypeFont program, int glyph) throws IOException {
    CmapLookup map = program.getUnicodeCmapLookup(false);
    var codes = map == null || glyph == 0 ? null : map.getCharCodes(glyph);
    return codes == null || codes.isEmpty() ? null : Character.toString(codes.get(0));
  }

  /** Spells out ligatures, Arabic and vertical forms, and drops what is no character. */
  private static String tidy(@Nullable String text) {
    var tidy = new StringBuilder();
    for (int c : text == null ? new int[0] : text.codePoints().toArray()) {
      if ((c >= 0xfb00 && c <= 0xfdef)
          || (c >= 0xfe10 && c <= 0xfe19)
          || (c >= 0xfe31 && c <= 0xfe48)
          || (c >= 0xfe70 && c <= 0xfefc)
          || (c >= 0x2f00 && c <= 0x2fd5)) {
        tidy.append(Normalizer.normalize(Character.toString(c), Normalizer.Form.NFKC).strip());
      } else if (Character.isSpaceChar(c) || c == '\t' || c == '\n' || c == '\r') {
        tidy.append(' ');
      } else if (c == 0xad) {
        tidy.append('-');
      } else if (!Character.isISOControl(c) && (c < 0xfffd || c > 0xffff)) {
        tidy.appendCodePoint(c);
      }
    }
    return tidy.toString().isBlank() && !tidy.isEmpty() ? " " : tidy.toString();
  }

  private static GlyphList texNames() {
    try (InputStream list =
        GlyphList.class.getResourceAsStream(
            "/org/apache/pdfbox/resources/glyphlist/additional.txt")) {
      return new GlyphList(list, 200);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String folded(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }
}
