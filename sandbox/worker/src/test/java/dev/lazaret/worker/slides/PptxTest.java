package dev.lazaret.worker.slides;

import static dev.lazaret.worker.office.Outcomes.KEPT;
import static dev.lazaret.worker.office.Outcomes.assertExtra;
import static dev.lazaret.worker.office.Outcomes.assertSecret;
import static dev.lazaret.worker.office.Outcomes.outline;
import static dev.lazaret.worker.office.Outcomes.read;
import static dev.lazaret.worker.office.Outcomes.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.Outcomes;
import dev.lazaret.worker.office.Packages;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PptxTest {
  private static final String MAIN = "ppt/presentation.xml";
  private static final String SLIDE = "ppt/slides/slide1.xml";
  private static final String LAYOUT = "ppt/slideLayouts/slideLayout1.xml";
  private static final String MASTER = "ppt/slideMasters/slideMaster1.xml";
  private static final String SHOWN = shape("", 20, 20, fill("FFFFFF"), text("", "shown"));

  private static String fill(String colour) {
    return "<a:solidFill><a:srgbClr val='" + colour + "'/></a:solidFill>";
  }

  private static String text(String properties, String text) {
    return "<a:p><a:r><a:rPr>" + properties + "</a:rPr><a:t>" + text + "</a:t></a:r></a:p>";
  }

  /** A box of 300 by 60 points, which is a placeholder if it has a type. */
  private static String shape(String type, int x, int y, String fill, String paragraphs) {
    return """
        <p:sp><p:nvSpPr><p:cNvPr id='2' name='Box'/><p:cNvSpPr/><p:nvPr>%s</p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x='%d' y='%d'/><a:ext cx='3810000' cy='762000'/></a:xfrm>
        <a:prstGeom prst='rect'/>%s</p:spPr><p:txBody><a:bodyPr/>%s</p:txBody></p:sp>"""
        .formatted(
            type.isEmpty() ? "" : "<p:ph type='" + type + "'/>",
            x * 12_700,
            y * 12_700,
            fill,
            paragraphs);
  }

  private static String tree(String background, String shapes) {
    return "<p:cSld>"
        + (background.isEmpty() ? "" : "<p:bg><p:bgPr>" + fill(background) + "</p:bgPr></p:bg>")
        + "<p:spTree>"
        + shapes
        + "</p:spTree></p:cSld>";
  }

  private static Packages pptx(String shapes) {
    return pptx("", "", shapes);
  }

  private static Packages pptx(String background, String layout, String shapes) {
    return new Packages(
            "presentationml",
            "presentation",
            MAIN,
            "p:presentation",
            """
        <p:sldMasterIdLst><p:sldMasterId id='2147483648' r:id='slideMaster1'/></p:sldMasterIdLst>
        <p:sldIdLst><p:sldId id='256' r:id='slide1'/></p:sldIdLst><p:sldSz cx='9144000' cy='6858000'/>""")
        .part(MAIN, "slide", SLIDE, "p:sld", tree("", shapes))
        .part(SLIDE, "slideLayout", LAYOUT, "p:sldLayout", tree("", layout))
        .part(
            LAYOUT,
            "slideMaster",
            MASTER,
            "p:sldMaster",
            tree(background, "")
                + "<p:clrMap bg1='lt1' tx1='dk1'/><p:sldLayoutIdLst><p:sldLayoutId id='2147483649' r:id='layout'/></p:sldLayoutIdLst>")
        .link(MAIN, "slideMaster", "slideMaster1", "/" + MASTER)
        .link(MASTER, "slideLayout", "layout", "/" + LAYOUT)
        .part(MASTER, "theme", "ppt/theme/theme1.xml", "a:theme", Packages.theme());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      low-contrast | ``     | <a:solidFill><a:schemeClr val='bg1'/></a:solidFill>
      kept         | 102040 | <a:solidFill><a:schemeClr val='bg1'/></a:solidFill>
      low-contrast | 102040 | <a:solidFill><a:schemeClr val='accent2'/></a:solidFill>
      low-contrast | 000000 | ``
      low-contrast | ``     | <a:solidFill><a:schemeClr val='tx1'><a:lumMod val='2000'/><a:lumOff val='98000'/></a:schemeClr></a:solidFill>
      transparent  | ``     | <a:solidFill><a:srgbClr val='000000'><a:alpha val='2000'/></a:srgbClr></a:solidFill>
      transparent  | ``     | <a:noFill/>
      kept         | ``     | <a:ln><a:solidFill><a:prstClr val='black'/></a:solidFill></a:ln><a:noFill/>
      """)
  void judgesColoursAgainstTheMaster(String outcome, String background, String run) {
    assertSecret(
        pptx(background, "", SHOWN + shape("", 20, 200, "", text(run, "secret"))).bytes(), outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      hidden-shape | name='Box'   | name='Box' hidden='1'
      tiny         | <a:rPr>      | <a:rPr sz='100'>
      off-page     | <a:rPr>      | <a:rPr baseline='9000000'>
      kept         | <a:rPr>      | <a:rPr baseline='30000'>
      tiny         | <a:bodyPr/>  | <a:bodyPr><a:normAutofit fontScale='5000'/></a:bodyPr>
      off-page     | x='254000'   | x='9500000'
      off-page     | y='2540000'  | y='-900000'
      kept         | x='254000'   | x='8000000'
      off-page     | <a:bodyPr/>  | <a:bodyPr wrap='none' lIns='12000000'/>
      alt-text     | name='Box'   | name='Box' descr='secret'
      """)
  void judgesShapes(String outcome, String usual, String changed) {
    String content = text("", outcome.equals("alt-text") ? "plain" : "secret");
    assertSecret(
        pptx(SHOWN + shape("", 20, 200, "", content).replace(usual, changed)).bytes(), outcome);
  }

  @Test
  void judgesShapesAgainstEachOther() {
    String secret = shape("", 20, 200, "", text("", "secret"));
    String panel = shape("", 20, 200, fill("102040"), "<a:p/>");
    assertSecret(pptx(SHOWN + secret + panel).bytes(), "covered");
    assertSecret(
        pptx(SHOWN
                + secret
                + panel.replace("'102040'/>", "'102040'><a:alpha val='20000'/></a:srgbClr>"))
            .bytes(),
        KEPT);
    assertSecret(
        pptx("", panel, SHOWN + shape("", 20, 200, "", text(fill("FFFFFF"), "secret"))).bytes(),
        KEPT);
    assertSecret(
        pptx(SHOWN
                + """
        <p:grpSp><p:nvGrpSpPr><p:cNvPr id='9' name='g'/></p:nvGrpSpPr><p:grpSpPr><a:xfrm><a:off x='20000000' y='0'/><a:ext cx='9144000' cy='6858000'/>
        <a:chOff x='0' y='0'/><a:chExt cx='9144000' cy='6858000'/></a:xfrm></p:grpSpPr>"""
                + secret
                + "</p:grpSp>")
            .bytes(),
        "off-page");
    assertSecret(
        pptx(SHOWN + shape("", 20, 200, "", "<a:p/>".repeat(40) + text("", "secret"))).bytes(),
        "off-page");
  }

  @Test
  void inheritsFromTheLayoutButLeavesItsPromptsOut() {
    byte[] file =
        pptx(
                "",
                shape(
                    "body",
                    20,
                    200,
                    "",
                    "<a:lstStyle><a:lvl1pPr><a:defRPr>"
                        + fill("FFFFFF")
                        + "</a:defRPr></a:lvl1pPr></a:lstStyle>"
                        + text("", "Click to edit")),
                SHOWN + shape("body", 20, 200, "", text("", "secret")))
            .bytes();
    assertSecret(file, "low-contrast");
    assertThat(outline(file)).isEqualTo("shown\n");
  }

  @Test
  void readsTitlesFirstThenColumnsAndTables() {
    UnaryOperator<String> cell =
        content -> "<a:tc><a:txBody>" + text("", content) + "</a:txBody></a:tc>";
    assertThat(
            outline(
                pptx(shape("", 400, 100, "", text("", "Right"))
                        + shape(
                            "",
                            20,
                            100,
                            "",
                            text("", "Left")
                                .replace("<a:p>", "<a:p><a:pPr><a:buChar char='-'/></a:pPr>"))
                        + "<p:graphicFrame><p:xfrm><a:off x='0' y='4500000'/><a:ext cx='9000000' cy='900000'/></p:xfrm><a:graphic><a:graphicData><a:tbl><a:tr>"
                        + cell.apply("A")
                        + cell.apply("B")
                        + "</a:tr></a:tbl></a:graphicData></a:graphic></p:graphicFrame>"
                        + shape("title", 20, 10, "", text("", "Plan")))
                    .bytes()))
        .isEqualTo("## Plan\n- Left\nRight\n|A|B|\n");
  }

  @Test
  void readsWhatAChartPlots() {
    String points = "<c:pt idx='0'><c:v>%s</c:v></c:pt>";
    byte[] file =
        pptx(SHOWN
                + "<p:graphicFrame><a:graphic><a:graphicData><c:chart r:id='chart1'/></a:graphicData></a:graphic></p:graphicFrame>")
            .part(
                SLIDE,
                "chart",
                "ppt/charts/chart1.xml",
                "c:chartSpace",
                "<c:chart><c:plotArea><c:barChart><c:ser><c:tx>"
                    + points.formatted("secret")
                    + "</c:tx><c:cat>"
                    + points.formatted("May")
                    + "</c:cat><c:val>"
                    + points.formatted("12")
                    + "</c:val></c:ser></c:barChart><c:catAx/></c:plotArea></c:chart>")
            .bytes();
    assertThat(outline(file)).isEqualTo("shown\n|May|12|\n");
    assertSecret(file, "not-displayed");
  }

  @Test
  void deliversNotesAndCommentsOnRequest() {
    assertExtra(
        pptx(SHOWN)
            .part(
                SLIDE,
                "notesSlide",
                "ppt/notesSlides/notesSlide1.xml",
                "p:notes",
                tree("", shape("body", 0, 0, "", text("", "secret"))))
            .bytes(),
        Extra.NOTES);
    assertExtra(
        pptx(SHOWN)
            .part(
                SLIDE,
                "comments",
                "ppt/comments/comment1.xml",
                "p:cmLst",
                "<p:cm><p:text>secret</p:text></p:cm>")
            .bytes(),
        Extra.COMMENTS);
  }

  @Test
  void removesAHiddenSlideEvenWhenNotesAreAskedFor() {
    byte[] file =
        pptx("")
            .part(MAIN, "slide", SLIDE, "p:sld show='0'", tree("", SHOWN))
            .part(
                SLIDE, "notesSlide", "ppt/notesSlides/notesSlide1.xml", "p:notes", tree("", SHOWN))
            .bytes();
    assertThat(read(file, Extra.NOTES).blocks()).isEmpty();
    assertThat(rules(file)).containsOnly(RemovalRule.HIDDEN_SLIDE);
  }

  @Test
  void keepsTheMeaningOfScriptsStrikesAndSymbols() {
    String runs =
        "<a:p><a:r><a:t>10</a:t></a:r><a:r><a:rPr baseline='30000'/><a:t>6</a:t></a:r>"
            + "<a:r><a:rPr strike='noStrike'><a:sym typeface='Wingdings'/></a:rPr><a:t> &#xf0fc; now </a:t></a:r>"
            + "<a:r><a:rPr strike='sngStrike'/><a:t>900</a:t></a:r></a:p>";

    assertThat(Outcomes.written(pptx(shape("", 20, 20, "", runs)).bytes()))
        .isEqualTo("10⁶ ✓ now ~~900~~");
  }

  @Test
  void eachBubbleSeriesHasItsOwnValues() {
    String series =
        "<c:ser><c:tx>{%s}</c:tx><c:xVal>{%s}</c:xVal><c:yVal>{%s}</c:yVal><c:bubbleSize>{%s}</c:bubbleSize></c:ser>"
            .replace("{", "<c:pt idx='0'><c:v>")
            .replace("}", "</c:v></c:pt>");
    byte[] file =
        pptx("<p:graphicFrame><a:graphic><a:graphicData><c:chart r:id='chart1'/></a:graphicData></a:graphic></p:graphicFrame>")
            .part(
                SLIDE,
                "chart",
                "ppt/charts/chart1.xml",
                "c:chartSpace",
                "<c:chart><c:plotArea><c:bubbleChart>"
                    + series.formatted("Fir", 1, 2, 3)
                    + series.formatted("Oak", 4, 5, 6)
                    + "</c:bubbleChart></c:plotArea><c:legend/></c:chart>")
            .bytes();

    assertThat(outline(file)).isEqualTo("||x|y|size|\n|Fir|1|2|3|\n|Oak|4|5|6|\n");
  }
}
