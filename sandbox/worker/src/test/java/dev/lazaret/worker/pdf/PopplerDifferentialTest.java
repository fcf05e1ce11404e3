package dev.lazaret.worker.pdf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.image.Pixels;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Draws random sequences around a word, and holds our decision against Poppler's pixels: the page
 * with the word is compared with the page without it. {@code -Dpdf.seed} and {@code -Dpdf.pages}
 * choose other and more pages.
 */
@Tag("integration")
class PopplerDifferentialTest {
  private static final int COLUMNS = 4;
  private static final int CELLS = 64;
  private static final int WIDTH = 150;
  private static final int HEIGHT = 48;
  private static final int DOTS_PER_INCH = 144;

  private static final String RESOURCES =
      """
      /ExtGState<</A0<</ca 0/CA 0>>/A3<</ca .03/CA .03>>/A50<</ca .5/CA .5>>/A97<</ca .97/CA .97>>
        /Mul<</BM/Multiply>>/Scr<</BM/Screen>>/Dar<</BM/Darken>>/Lig<</BM/Lighten>>/Dif<</BM/Difference>>
        /Shut<</SMask<</S/Luminosity/G 5 0 R>>>>/Open<</SMask<</S/Luminosity/G 6 0 R>>>>
        /Bleach<</TR<</FunctionType 2/Domain[0 1]/C0[1]/C1[1]/N 1>>>>>>
      /ColorSpace<</Lab[/Lab<</WhitePoint[.96 1 .82]>>]/Ix[/Indexed/DeviceRGB 1<ffffff000080>]
        /Spot[/Separation/Spot/DeviceGray<</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>]
        /None[/Separation/None/DeviceGray<</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>]>>
      /Shading<</Dusk 7 0 R>>/Pattern<</Dusk<</PatternType 2/Shading 7 0 R>>/Snow 8 0 R>>
      /Properties<</On 9 0 R/Off 10 0 R>>
      """;

  private static final List<String> COLOURS =
      List.of(
          "0 g 0 G",
          "0 g 0 G",
          "0 g 0 G",
          "0 g 0 G",
          "0 .4 0 rg",
          ".3 g",
          "1 0 g",
          "0 1 g",
          "1 g 1 G",
          "1 g 1 G",
          ".98 g .98 G",
          ".5 g .5 G",
          "1 0 0 rg 1 0 0 RG",
          "0 0 .5 rg 0 0 .5 RG",
          "0 0 0 0 k",
          "0 0 0 1 k",
          "/Lab cs 100 0 0 sc",
          "/Ix cs 0 sc",
          "/Ix cs 1 sc",
          "/Spot cs 0 scn",
          "/Spot cs 1 scn",
          "/None cs 1 scn",
          "/Pattern cs /Dusk scn",
          "/Pattern cs /Snow scn");

  private static final List<String> STATES =
      List.of(
          "A0", "A3", "A50", "A97", "Mul", "Scr", "Dar", "Lig", "Dif", "Shut", "Open", "Bleach");

  private static final List<String> SHAPES =
      List.of(
          "2 2 146 44 re f",
          "2 2 146 44 re f",
          "2 2 146 20 re 2 22 146 24 re f",
          "2 2 146 44 re 6 6 138 36 re f*",
          "2 2 146 44 re 6 6 138 36 re f",
          "2 24 m 2 60 148 60 148 24 c 148 -12 2 -12 2 24 c f",
          "40 w 2 24 m 148 24 l S",
          "1 w 2 23 m 148 23 l S",
          "4 4 142 40 re S",
          "30 w 1 J 30 24 m 120 24 l S",
          "30 w [1 40] 0 d 2 24 m 148 24 l S",
          "30 w 99 M -200 20 m -20 24 l -200 28 l S",
          "1 j 150 w BT /B 2 Tf 1 Tr 75 24 Td (.) Tj ET",
          "2 2 146 44 re W n /Dusk sh",
          "146 0 0 44 2 2 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID ff> EI",
          "146 0 0 44 2 2 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 00> EI",
          "146 0 0 44 2 2 cm BI /W 8 /H 1 /IM true /F /AHx ID 00> EI",
          "146 0 0 44 2 2 cm BI /W 8 /H 1 /IM true /F /AHx ID ff> EI");

  private static final List<String> MODES =
      List.of("1 Tr", "2 Tr", "3 Tr", "0 3 Tr", "[.01 99] 1 d 1 Tr", "70 Ts", "1 Tr .1 w");

  private static final List<String> CLIPS =
      List.of(
          "0 0 5 5 re W n",
          "4 4 142 40 re W n",
          "2 2 146 44 re 6 6 138 36 re W* n",
          "0 0 m 150 0 l 150 3 l 3 3 l 3 48 l 0 48 l W n",
          "2 24 m 2 60 148 60 148 24 c 148 -12 2 -12 2 24 c W n",
          "0 0 150 19.5 re W n");

  /** What one cell of the page draws. The word stands where {@code $} is, maybe inside a form. */
  private record Scene(String content, String group, String formContent) {}

  @Test
  void aWordIsDeliveredExactlyWhenPopplerShowsIt() throws Exception {
    long first = Long.getLong("pdf.seed", 1);
    int pages = Integer.getInteger("pdf.pages", 3);
    var disagreements = new ArrayList<String>();
    int seen = 0;
    int unseen = 0;
    for (long seed = first; seed < first + pages; seed++) {
      var random = new Random(seed);
      List<Scene> scenes = Stream.generate(() -> scene(random)).limit(CELLS).toList();
      Pdf pdf = page(scenes, cell -> "(" + word(cell) + ") Tj");
      BufferedImage with = Poppler.draw(pdf, DOTS_PER_INCH);
      BufferedImage without = Poppler.draw(page(scenes, cell -> ""), DOTS_PER_INCH);
      String text = Readings.text(pdf.read());
      for (int cell = 0; cell < CELLS; cell++) {
        // The word has about 900 pixels of ink. Between these bounds, either decision is right.
        boolean visible = changedPixels(with, without, cell, 1.6) > 600;
        boolean invisible = changedPixels(with, without, cell, 1.12) < 60;
        seen += visible ? 1 : 0;
        unseen += invisible ? 1 : 0;
        if ((visible && !text.contains(word(cell)))
            || (invisible && text.contains(word(cell).substring(0, 5)))) {
          disagreements.add(
              "seed "
                  + seed
                  + (visible ? " lost " : " leaked ")
                  + word(cell)
                  + ": "
                  + scenes.get(cell));
        }
      }
    }
    System.out.println(
        "From seed "
            + first
            + ": "
            + seen
            + " visible words, "
            + unseen
            + " invisible, "
            + disagreements.size()
            + " disagreements");
    assertThat(Math.min(seen, unseen)).isGreaterThan(pages * CELLS / 5);
    assertThat(String.join("\n", disagreements)).isEmpty();
  }

  private static Scene scene(Random random) {
    String paint = paint(random);
    String clip = random.nextInt(6) == 0 ? pick(random, CLIPS) : "";
    // Poppler fills text with a pattern by a clip, which it forgets to end if nothing is filled.
    boolean plain = !paint.contains("Pattern");
    String mode = plain && random.nextInt(3) == 0 ? pick(random, MODES) : "";
    String word = paint + clip + " BT /B 14 Tf " + mode + " 20 19 Td $ ET";
    String inner =
        shapes(random) + (plain ? layered(random, word) : "q " + word + " Q ") + shapes(random);
    if (random.nextInt(4) > 0) {
      return new Scene(inner, "", "");
    }
    String group =
        pick(random, List.of("", "/Group<</S/Transparency>>", "/Group<</S/Transparency/I true>>"));
    // Blending through a composed group is reported as partial. Poppler does not pass a blend mode
    // on to a pattern.
    String state = inner.matches(".*(/Scr|/Lig|/Dif|/Mul|/Dar|Pattern).*") ? "" : paint(random);
    // Nor does it pass one into a form that sets a soft mask, although such a form is no group.
    if (inner.matches(".*/(Shut|Open).*")) {
      state = state.replaceAll("/(Scr|Lig|Dif|Mul|Dar) gs", "");
    }
    return new Scene(shapes(random) + "q " + state + "# Do Q", group, inner);
  }

  private static String shapes(Random random) {
    var shapes = new StringBuilder();
    while (random.nextInt(5) < 2) {
      String shape = paint(random) + pick(random, SHAPES);
      // Poppler mishandles a pattern in a stencil or in text.
      if (!shape.matches(".*Pattern.*(/IM|BT).*")) {
        shapes.append(layered(random, shape));
      }
    }
    return shapes.toString();
  }

  private static String layered(Random random, String content) {
    return random.nextInt(8) == 0
        ? "/OC /" + pick(random, List.of("On", "Off")) + " BDC q " + content + " Q EMC "
        : "q " + content + " Q ";
  }

  private static String paint(Random random) {
    return pick(random, COLOURS)
        + (random.nextInt(3) == 0 ? " /" + pick(random, STATES) + " gs " : " ");
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String word(int cell) {
    return "w%02dxmarker".formatted(cell);
  }

  private static Pdf page(List<Scene> scenes, IntFunction<String> showing) {
    String mask = "/Group<</S/Transparency/CS/DeviceGray>>";
    var objects =
        new ArrayList<>(
            List.of(
                Pdf.form(mask, "0 g 0 0 612 792 re f"),
                Pdf.form(mask, "1 g 0 0 612 792 re f"),
                "<</ShadingType 2/ColorSpace/DeviceRGB/Coords[0 0 612 0]/Extend[true true]/Function<</FunctionType 2/Domain[0 1]/C0[0 0 .4]/C1[0 0 .6]/N 1>>>>",
                Pdf.stream(
                    "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 8 8]/XStep 8/YStep 8/Resources<<>>",
                    "1 g -1 -1 10 10 re f"),
                "<</Type/OCG/Name(on)>>",
                "<</Type/OCG/Name(off)>>"));
    var content = new StringBuilder();
    var forms = new StringBuilder();
    for (int cell = 0; cell < scenes.size(); cell++) {
      Scene scene = scenes.get(cell);
      forms.append("/X%d %d 0 R".formatted(cell, 5 + objects.size()));
      objects.add(Pdf.form(scene.group(), scene.formContent().replace("$", showing.apply(cell))));
      // Viewers blend differently on bare paper, so each cell starts with white paint.
      content.append(
          "q 1 0 0 1 %d %d cm 0 0 %d %d re W n q 1 g 0 0 150 48 re f Q %s Q\n"
              .formatted(
                  cell % COLUMNS * WIDTH,
                  792 - (cell / COLUMNS + 1) * HEIGHT,
                  WIDTH,
                  HEIGHT,
                  scene.content().replace("$", showing.apply(cell)).replace("#", "/X" + cell)));
    }
    return Pdf.drawing(content.toString())
        .objects(objects.toArray(String[]::new))
        .resources(RESOURCES + "/XObject<<" + forms + ">>")
        .catalog("/OCProperties<</OCGs[9 0 R 10 0 R]/D<</OFF[10 0 R]>>>>");
  }

  private static int changedPixels(
      BufferedImage one, BufferedImage other, int cell, double contrast) {
    int scale = DOTS_PER_INCH / 72;
    int[] ones = Pixels.of(one).rgb();
    int[] others = Pixels.of(other).rgb();
    int changed = 0;
    for (int i = 0; i < WIDTH * HEIGHT * scale * scale; i++) {
      int x = cell % COLUMNS * WIDTH * scale + i % (WIDTH * scale);
      int y = cell / COLUMNS * HEIGHT * scale + i / (WIDTH * scale);
      int at = y * one.getWidth() + x;
      if (ones[at] != others[at]) {
        Colour first = Colour.ofRgb(ones[at]);
        Colour second = Colour.ofRgb(others[at]);
        double hue =
            Math.max(Math.abs(first.red() - second.red()), Math.abs(first.blue() - second.blue()));
        changed += Legibility.contrast(first, second) > contrast || hue > contrast - 0.9 ? 1 : 0;
      }
    }
    return changed;
  }
}
