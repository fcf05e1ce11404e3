package dev.lazaret.worker.rtf;

import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import org.apache.poi.common.usermodel.fonts.FontCharset;
import org.apache.poi.util.CodePageUtil;
import org.jspecify.annotations.Nullable;

/** Windows' numbers for character sets. */
public final class CodePages {
  public static final int WESTERN = 1252;

  private CodePages() {}

  /** Returns the charset of a code page; the Western one for a number that Java does not know. */
  public static Charset charset(int codePage) {
    try {
      return Charset.forName(CodePageUtil.codepageToEncoding(codePage));
    } catch (UnsupportedEncodingException | IllegalArgumentException e) {
      return Charset.forName("windows-1252");
    }
  }

  /** Returns the charset that a font names, or null where it leaves that to the document. */
  static @Nullable Charset ofFont(int fontCharset) {
    FontCharset known = FontCharset.valueOf(fontCharset);
    return known == null || known == FontCharset.DEFAULT ? null : known.getCharset();
  }
}
