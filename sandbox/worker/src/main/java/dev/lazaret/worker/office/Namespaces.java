package dev.lazaret.worker.office;

import dev.lazaret.worker.xml.Xml;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The usual prefix of each namespace that we read. Strict and transitional OOXML share theirs. */
final class Namespaces {

  private static final String MICROSOFT = "http://schemas.microsoft.com/office/";
  private static final Pattern EXTENSION = Pattern.compile(MICROSOFT + "\\w+/20[012]\\d/.*");
  private static final Map<String, String> PREFIXES = new HashMap<>();

  static {
    ooxml("w", "wordprocessingml", "main");
    ooxml("x", "spreadsheetml", "main");
    ooxml("p", "presentationml", "main");
    ooxml("a", "drawingml", "main");
    ooxml("c", "drawingml", "chart");
    ooxml("cdr", "drawingml", "chartDrawing");
    ooxml("dgm", "drawingml", "diagram");
    ooxml("pic", "drawingml", "picture");
    ooxml("wp", "drawingml", "wordprocessingDrawing");
    ooxml("xdr", "drawingml", "spreadsheetDrawing");
    ooxml("m", "officeDocument", "math");
    ooxml("r", "officeDocument", "relationships");
    PREFIXES.put("http://schemas.openxmlformats.org/markup-compatibility/2006", "mc");
    PREFIXES.put("http://schemas.openxmlformats.org/package/2006/relationships", "rel");
    PREFIXES.put(MICROSOFT + "word/2010/wordml", "w14");
    PREFIXES.put(MICROSOFT + "word/2010/wordprocessingShape", "wps");
    PREFIXES.put(MICROSOFT + "word/2010/wordprocessingGroup", "wpg");
    PREFIXES.put(MICROSOFT + "word/2010/wordprocessingCanvas", "wpc");
    PREFIXES.put("urn:schemas-microsoft-com:vml", "v");
    PREFIXES.put("urn:schemas-microsoft-com:office:office", "o");
    PREFIXES.put("urn:schemas-microsoft-com:office:word", "w10");
    for (String name :
        "office style text table presentation manifest chart form script config".split(" ")) {
      openDocument(name, name);
    }
    openDocument("draw", "drawing");
    openDocument("anim", "animation");
    openDocument("smil", "smil-compatible");
    PREFIXES.put("http://openoffice.org/2009/office", "officeooo");
    PREFIXES.put("http://openoffice.org/2009/table", "tableooo");
    PREFIXES.put("http://openoffice.org/2010/draw", "drawooo");
    PREFIXES.put("http://www.w3.org/XML/1998/namespace", "xml");
    openDocument("number", "datastyle");
    openDocument("fo", "xsl-fo-compatible");
    openDocument("svg", "svg-compatible");
    PREFIXES.put("urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0", "loext");
    PREFIXES.put("urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0", "calcext");
    PREFIXES.put("http://www.w3.org/1999/xlink", "xlink");
    PREFIXES.put("http://www.w3.org/1998/Math/MathML", "math");
  }

  private Namespaces() {}

  private static void ooxml(String prefix, String language, String part) {
    PREFIXES.put("http://schemas.openxmlformats.org/" + language + "/2006/" + part, prefix);
    PREFIXES.put("http://purl.oclc.org/ooxml/" + language + "/" + part, prefix);
  }

  private static void openDocument(String prefix, String name) {
    PREFIXES.put("urn:oasis:names:tc:opendocument:xmlns:" + name + ":1.0", prefix);
  }

  /** Microsoft's dated extensions that are not listed share the prefix "ms". */
  static String prefix(@Nullable String uri) {
    if (uri == null) {
      return Xml.UNKNOWN;
    }
    String known = PREFIXES.get(uri);
    return known != null ? known : EXTENSION.matcher(uri).matches() ? "ms" : Xml.UNKNOWN;
  }
}
