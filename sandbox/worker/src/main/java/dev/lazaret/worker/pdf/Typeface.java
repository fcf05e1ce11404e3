package dev.lazaret.worker.pdf;

import dev.lazaret.worker.ReaderFaults;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType3Font;
import org.apache.pdfbox.pdmodel.font.PDVectorFont;
import org.jspecify.annotations.Nullable;

/** Works out what each code of a font draws, and which text it stands for. */
final class Typeface {
  enum Kind {
    OUTLINE,
    /** The font is not embedded and ours lacks the character: a viewer draws one of its own. */
    STAND_IN,
    /** A Type 3 bitmap in the colour of the text. */
    STENCIL,
    /** A Type 3 glyph with colours of its own. */
    PICTURE,
    BLANK
  }

  /**
   * One code of the font, in text space.
   *
   * @param text what it shows; empty if that is unknown
   * @param claim what the file says instead; empty if it agrees
   * @param solid whether it is a block or a blot, which hides text of its own colour
   */
  record Sign(
      String text,
      String claim,
      Kind kind,
      Shape outline,
      Rectangle2D ink,
      double advance,
      boolean solid) {
    boolean isSpace() {
      return text.isEmpty() ? kind == Kind.BLANK : text.isBlank();
    }
  }

  /** I, l, 1 and the Greek and Cyrillic I may all be one stem. No honest font has more alike. */
  private static final int MAX_TWINS = 5;

  private final PDFont font;
  private final Map<Integer, Sign> signs = new HashMap<>();
  private final Set<Sign> unlike = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Sign> belied = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Long, List<Sign>> lookalikes = new HashMap<>();
  private final Map<Sign, String> names = new IdentityHashMap<>();
  private int compared;
  private final double em;
  private final boolean bold;

  Typeface(PDFont font) throws IOException {
    this.font = font;
    em = font instanceof PDType3Font type3 ? Type3Glyphs.em(type3) : 1;
    String name = String.valueOf(font.getName()).toLowerCase(Locale.ROOT);
    bold = name.contains("bold") || name.contains("black") || name.contains("cmbx");
  }

  /**
   * Returns the font size in text space: 1, except in Type 3 fonts, which choose their own scale.
   */
  double em() {
    return em;
  }

  boolean bold() {
    return bold;
  }

  boolean vertical() {
    return font.isVertical();
  }

  Sign sign(int code) throws IOException {
    Sign sign = signs.get(code);
    if (sign == null) {
      sign = read(code);
      signs.put(code, sign);
      compare(sign);
    }
    return sign;
  }

  /**
   * Returns whether a glyph is not the character that the file calls it. One odd shape may be the
   * designer's choice, but if many look like other letters, no name in the font is trusted.
   */
  boolean belies(Sign sign) {
    return (unlike.size() >= 4 && unlike.size() * 3 >= compared) || belied.contains(sign);
  }

  /** Returns whether a name for a glyph is the only one that the file has offered for it. */
  boolean keepsToName(Sign sign, String name) {
    return names.computeIfAbsent(sign, unnamed -> name).equals(name);
  }

  private void compare(Sign sign) {
    String claim = GlyphText.folded(sign.text());
    // A bare rectangle stands for a glyph whose shape is not known.
    if (sign.outline() instanceof Rectangle2D
        || !font.isEmbedded()
        || claim.isEmpty()
        || !Character.isLetterOrDigit(claim.codePointAt(0))) {
      return;
    }
    List<Sign> twins =
        lookalikes.computeIfAbsent(
            GlyphOutlines.fingerprint(sign.outline()), shape -> new ArrayList<>());
    twins.add(sign);
    if (twins.size() > MAX_TWINS && twins.stream().map(Sign::text).distinct().count() > MAX_TWINS) {
      belied.addAll(twins);
    }
    if (GlyphOutlines.knows(claim)) {
      compared++;
      GlyphOutlines.Match match = GlyphOutlines.match(sign.outline(), claim);
      double margin = match.claimed() - match.distance();
      if ((match.distance() < 0.4 && margin > 0.25)
          || GlyphOutlines.isNoLetter(sign.outline(), sign.advance())) {
        unlike.add(sign);
      }
      boolean digits = Character.isDigit(claim.charAt(0)) && Character.isDigit(match.nearest());
      if (match.distance() < 0.13 && margin > (digits ? 0.15 : 0.35)) {
        belied.add(sign);
      }
    }
  }

  private Sign read(int code) throws IOException {
    double advance = font.isVertical() ? 1 : font.getDisplacement(code).getX();
    Shape outline;
    Kind kind;
    if (font instanceof PDType3Font type3) {
      var drawing = Type3Glyphs.measure(type3, code);
      outline = drawing.ink();
      kind = drawing.kind();
    } else {
      outline = outline(code, advance);
      kind = Kind.OUTLINE;
    }
    boolean empty = outline == null || outline.getBounds2D().isEmpty();
    GlyphText meaning = GlyphText.of(font, code, empty ? null : outline);
    if (outline == null || empty) {
      // A bitmap emoji has no outline either.
      boolean elsewhere = !font.isEmbedded() || font.isDamaged() || outline == null;
      kind = elsewhere && !meaning.text().isBlank() ? Kind.STAND_IN : Kind.BLANK;
      outline =
          new Rectangle2D.Double(0.1 * advance, 0, Math.max(0.1 * em, 0.8 * advance), 0.65 * em);
    }
    Rectangle2D ink = outline.getBounds2D();
    boolean solid =
        Math.min(ink.getWidth(), ink.getHeight()) > 0.4 * em
            && (kind == Kind.OUTLINE
                ? outline.contains(Rectangles.grown(ink, -0.15))
                : meaning.text().matches("[█-▓■⬛]"));

    return new Sign(meaning.text(), meaning.claim(), kind, outline, ink, advance, solid);
  }

  /** Returns the outline as PDFBox paints it, or null if the font program cannot give one. */
  private @Nullable Shape outline(int code, double advance) {
    try {
      AffineTransform toText = font.getFontMatrix().createAffineTransform();
      if (!font.isEmbedded()
          && !font.isVertical()
          && !font.isStandard14()
          && font.hasExplicitWidth(code)) {
        float own = font.getWidthFromFont(code);
        if (advance > 0 && own > 0) {
          toText.scale(advance * 1000 / own, 1);
        }
      }
      return toText.createTransformedShape(((PDVectorFont) font).getNormalizedPath(code));
    } catch (IOException | RuntimeException e) {
      ReaderFaults.rethrowIfOurs(e);
      return null;
    }
  }
}
