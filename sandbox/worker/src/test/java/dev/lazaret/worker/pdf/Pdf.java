package dev.lazaret.worker.pdf;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Writes a small PDF from its operators, so that a test shows exactly what is drawn. */
final class Pdf {
  static final ReadOptions NO_OCR = new ReadOptions(Set.of(), false, false, List.of());

  /** The catalog, the page tree, the page and its content come first. */
  private static final int FIRST_OBJECT = 5;

  private final List<String> objects = new ArrayList<>();
  private final String content;
  private String resources = "";
  private String fonts = "";
  private String page = "";
  private String catalog = "";

  private Pdf(String content) {
    this.content = content;
  }

  /** A letter-size page, on which /F is Helvetica and /B its bold. */
  static Pdf drawing(String... content) {
    return new Pdf(String.join("\n", content));
  }

  /** A line of 12-point text. */
  static String text(double x, double y, String words) {
    return "BT /F 12 Tf " + x + " " + y + " Td (" + words + ") Tj ET ";
  }

  static String stream(String entries, String data) {
    return "<<" + entries + "/Length " + data.length() + ">>\nstream\n" + data + "\nendstream";
  }

  /** A form XObject as large as the page. */
  static String form(String entries, String content) {
    return stream("/Type/XObject/Subtype/Form/BBox[0 0 612 792]" + entries, content);
  }

  /** Adds objects, numbered from 5. */
  Pdf objects(String... bodies) {
    objects.addAll(List.of(bodies));
    return this;
  }

  Pdf resources(String entries) {
    resources = entries;
    return this;
  }

  Pdf fonts(String entries) {
    fonts = entries;
    return this;
  }

  Pdf page(String entries) {
    page = entries;
    return this;
  }

  Pdf catalog(String entries) {
    catalog = entries;
    return this;
  }

  byte[] bytes() {
    String font = "<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/";
    var all =
        new ArrayList<>(
            List.of(
                "<</Type/Catalog/Pages 2 0 R" + catalog + ">>",
                "<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 612 792]>>",
                "<</Type/Page/Parent 2 0 R/Contents 4 0 R"
                    + page
                    + "/Resources<</Font<</F"
                    + font
                    + "Helvetica>>/B"
                    + font
                    + "Helvetica-Bold>>"
                    + fonts
                    + ">>"
                    + resources
                    + ">>>>",
                stream("", content)));
    all.addAll(FIRST_OBJECT - 1, objects);
    var file = new StringBuilder("%PDF-1.7\n");
    var index = new StringBuilder("xref\n0 " + (all.size() + 1) + "\n0000000000 65535 f \n");
    for (int i = 0; i < all.size(); i++) {
      index.append("%010d 00000 n \n".formatted(file.length()));
      file.append(i + 1).append(" 0 obj\n").append(all.get(i)).append("\nendobj\n");
    }
    String trailer =
        "trailer\n<</Root 1 0 R/Size "
            + (all.size() + 1)
            + ">>\nstartxref\n"
            + file.length()
            + "\n%%EOF\n";
    return (file + index.toString() + trailer).getBytes(StandardCharsets.ISO_8859_1);
  }

  Reply.Reading read() {
    return read(NO_OCR);
  }

  Reply.Reading read(ReadOptions options) {
    return Readings.read(new PdfReader(), Format.PDF, bytes(), options);
  }

  /** The text, and then each removal, a line each. */
  String outcome() {
    return outcome(read());
  }

  static String outcome(Reply.Reading reading) {
    return (Readings.text(reading) + "\n" + String.join("\n", Readings.removals(reading))).strip();
  }
}
