package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import java.util.ArrayList;
import java.util.List;

/** Finds the words whose glyphs are drawn well, but have no meaning or a false one in the file. */
final class UnmappedWords {
  /** Fewer glyphs in a row without meaning are symbols, not a word. */
  private static final int MIN_WORD = 3;

  private UnmappedWords() {}

  /** Takes such words out of the page's text, and returns them so that OCR can read them. */
  static List<List<Glyph>> unknownWords(List<Glyph> glyphs) {
    List<List<Glyph>> words = GlyphGroups.of(glyphs.stream().filter(Glyph::shown).toList());
    boolean garbled = words.stream().anyMatch(UnmappedWords::isGarbled);
    var unknown = new ArrayList<List<Glyph>>();
    for (List<Glyph> word : words) {
      long meaningless = word.stream().filter(glyph -> glyph.text.isEmpty()).count();
      if (word.stream().anyMatch(glyph -> glyph.face.belies(glyph.sign))) {
        word.forEach(
            glyph -> glyph.hide(RemovalRule.TEXT_MISMATCH, "the font draws other letters"));
        unknown.add(word);
      } else if (garbled && meaningless * 2 > word.size()) {
        word.forEach(glyph -> glyph.text = "");
        unknown.add(word);
      } else if (meaningless > 0 && meaningless * 2 < word.size()) {
        // A missing character inside a word or a number must stay visible as a gap.
        word.subList(1, word.size()).stream()
            .filter(glyph -> glyph.text.isEmpty())
            .forEach(glyph -> glyph.text = "\ufffd");
      }
    }
    return unknown;
  }

  /** A row of one repeated sign is a leader or a border. */
  private static boolean isGarbled(List<Glyph> word) {
    return word.stream()
            .filter(glyph -> glyph.text.isEmpty())
            .map(glyph -> glyph.key.code())
            .distinct()
            .count()
        >= MIN_WORD;
  }
}
