package dev.lazaret.worker.word;

import static dev.lazaret.worker.office.Outcomes.assertExtra;
import static dev.lazaret.worker.office.Outcomes.assertFails;
import static dev.lazaret.worker.office.Outcomes.assertSecret;
import static dev.lazaret.worker.office.Outcomes.outline;
import static dev.lazaret.worker.office.Outcomes.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.Outcomes;
import dev.lazaret.worker.office.Packages;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocxTest {
  private static final String MAIN = "word/document.xml";
  private static final String SHOWN = "<w:p><w:r><w:t>shown</w:t></w:r></w:p>";
  private static final String SECRET = "<w:r><w:t>secret</w:t></w:r>";
  private static final String STYLES =
      """
      <w:style w:type='character' w:styleId='Gone'><w:name w:val='Gone'/><w:rPr><w:vanish/></w:rPr></w:style>
      <w:style w:type='character' w:styleId='Child'><w:name w:val='Child'/><w:basedOn w:val='Gone'/></w:style>
      <w:style w:type='character' w:styleId='Loop'><w:name w:val='Loop'/><w:basedOn w:val='Loop'/></w:style>
      <w:style w:type='paragraph' w:styleId='Unseen'><w:name w:val='Unseen'/><w:rPr><w:vanish/></w:rPr></w:style>
      <w:style w:type='paragraph' w:styleId='Pale'><w:name w:val='Pale'/><w:rPr><w:color w:val='FFFFFF'/></w:rPr></w:style>
      <w:style w:type='paragraph' w:styleId='Kop1'><w:name w:val='heading 1'/></w:style>
      <w:style w:type='table' w:styleId='Banner'><w:name w:val='Banner'/><w:rPr><w:color w:val='FFFFFF'/></w:rPr>
        <w:tblStylePr w:type='firstRow'><w:tcPr><w:shd w:val='clear' w:fill='102040'/></w:tcPr></w:tblStylePr></w:style>""";

  private static Packages docx(String body) {
    return new Packages(
            "wordprocessingml", "document", MAIN, "w:document", "<w:body>" + body + "</w:body>")
        .part(MAIN, "styles", "word/styles.xml", "w:styles", STYLES)
        .part(MAIN, "theme", "word/theme/theme1.xml", "a:theme", Packages.theme());
  }

  private static String paragraph(String properties, String text) {
    return "<w:p><w:pPr>%s</w:pPr><w:r><w:t>%s</w:t></w:r></w:p>".formatted(properties, text);
  }

  private static String cell(String properties, String text) {
    return "<w:tc><w:tcPr>" + properties + "</w:tcPr>" + paragraph("", text) + "</w:tc>";
  }

  /** A floating box 400 points wide, placed from its paragraph. */
  private static String box(int x, int height, boolean behind, String colour, String content) {
    return """
        <w:r><w:drawing><wp:anchor behindDoc='%d' relativeHeight='5'>
        <wp:positionH relativeFrom='column'><wp:posOffset>%d</wp:posOffset></wp:positionH>
        <wp:positionV relativeFrom='paragraph'><wp:posOffset>-127000</wp:posOffset></wp:positionV>
        <wp:extent cx='5080000' cy='%d'/><wp:wrapNone/><wp:docPr id='1' name='Box'/>
        <a:graphic><a:graphicData uri='http://schemas.microsoft.com/office/word/2010/wordprocessingShape'><wps:wsp><wps:spPr>
        <a:xfrm><a:off x='0' y='0'/><a:ext cx='5080000' cy='%3$d'/></a:xfrm><a:prstGeom prst='rect'/>
        <a:solidFill><a:srgbClr val='%s'/></a:solidFill></wps:spPr>%s<wps:bodyPr/></wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing></w:r>"""
        .formatted(
            behind ? 1 : 0,
            x * 12_700,
            height * 12_700,
            colour,
            content.isEmpty()
                ? ""
                : "<wps:txbx><w:txbxContent>" + content + "</w:txbxContent></wps:txbx>");
  }

  private static String field(String instruction, String result) {
    return """
        <w:r><w:fldChar w:fldCharType='begin'/></w:r><w:r><w:instrText>%s</w:instrText></w:r>
        <w:r><w:fldChar w:fldCharType='separate'/></w:r><w:r><w:t>%s</w:t></w:r><w:r><w:fldChar w:fldCharType='end'/></w:r>"""
        .formatted(instruction, result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      hidden-run    | `` | <w:vanish/>
      hidden-run    | `` | <w:rStyle w:val='Child'/>
      hidden-run    | <w:pStyle w:val='Unseen'/> | ``
      kept          | `` | <w:rStyle w:val='Gone'/><w:vanish w:val='off'/>
      hidden-run    | <w:pStyle w:val='Unseen'/> | <w:rStyle w:val='Gone'/>
      kept          | `` | <w:rStyle w:val='Loop'/><w:webHidden/>
      low-contrast  | `` | <w:color w:val='fefefe'/>
      low-contrast  | <w:pStyle w:val='Pale'/> | ``
      low-contrast  | `` | <w:color w:val='000000' w:themeColor='accent1'/>
      low-contrast  | `` | <w:color w:val='F2F2F2' w:themeColor='text1' w:themeTint='0D'/>
      low-contrast  | `` | <w:color w:val='FFFF00'/><w:highlight w:val='yellow'/>
      low-contrast  | <w:shd w:val='solid' w:color='336699' w:fill='FFFFFF'/> | <w:color w:val='336699'/>
      kept          | <w:pStyle w:val='Pale'/><w:shd w:val='clear' w:fill='102040'/> | ``
      kept          | <w:shd w:val='clear' w:fill='000000'/> | ``
      transparent   | `` | <w14:textFill><w14:noFill/></w14:textFill>
      tiny          | `` | <w:sz w:val='4'/>
      tiny          | `` | <w:w w:val='5'/>
      tiny          | `` | <w:spacing w:val='-100'/>
      off-page      | `` | <w:position w:val='-3000'/>
      kept          | `` | <w:color w:val='999999'/><w:sz w:val='11'/>
      text-mismatch | `` | <w:rFonts w:ascii='Wingdings' w:hAnsi='Wingdings'/>
      clipped       | <w:spacing w:line='20' w:lineRule='exact'/> | ``
      off-page      | <w:ind w:left='20000'/> | ``
      off-page      | <w:framePr w:w='2000' w:hAnchor='page' w:vAnchor='page' w:x='-9000' w:y='100'/> | ``
      kept          | <w:ind w:left='-700'/> | ``
      """)
  void judgesEffectiveFormatting(String outcome, String paragraph, String run) {
    assertSecret(
        docx(SHOWN
                + "<w:p><w:pPr>%s</w:pPr><w:r><w:rPr>%s</w:rPr><w:t>secret</w:t></w:r></w:p>"
                    .formatted(paragraph, run))
            .bytes(),
        outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      kept             | <w:tblStyle w:val='Banner'/><w:tblLook w:firstRow='1'/> | `` | ``
      low-contrast     | <w:tblStyle w:val='Banner'/><w:tblLook w:firstRow='0'/> | `` | ``
      hidden-row       | `` | <w:trHeight w:val='10' w:hRule='exact'/> | ``
      kept             | `` | <w:trHeight w:val='10'/> | ``
      tracked-deletion | `` | <w:del/> | ``
      hidden-column    | <w:tblLayout w:type='fixed'/> | `` | <w:tcW w:w='10' w:type='dxa'/>
      """)
  void judgesTableCells(String outcome, String table, String row, String cell) {
    assertSecret(
        docx(SHOWN
                + "<w:tbl><w:tblPr>%s</w:tblPr><w:tr><w:trPr>%s</w:trPr>%s</w:tr></w:tbl>"
                    .formatted(table, row, cell(cell, "secret")))
            .bytes(),
        outcome);
  }

  @ParameterizedTest
  @CsvSource({"kept, 0, 60", "off-page, -900, 60", "clipped, 0, 1"})
  void judgesTextBoxes(String outcome, int x, int height) {
    assertSecret(
        docx(SHOWN
                + "<w:p/>".repeat(3)
                + "<w:p>"
                + box(x, height, false, "FFFFFF", paragraph("", "secret"))
                + "</w:p>")
            .bytes(),
        outcome);
  }

  @ParameterizedTest
  @CsvSource({
    "covered, false, FFFFFF, 000000",
    "kept, true, 102040, FFFFFF",
    "low-contrast, true, 102040, 102040",
    "low-contrast, true, 000000, auto"
  })
  void judgesTextAgainstShapes(String outcome, boolean behind, String fill, String colour) {
    assertSecret(
        docx(SHOWN
                + "<w:p/>".repeat(9)
                + "<w:p>"
                + box(-10, 50, behind, fill, "")
                + "<w:r><w:rPr><w:color w:val='%s'/></w:rPr><w:t>secret</w:t></w:r></w:p>"
                    .formatted(colour))
            .bytes(),
        outcome);
  }

  @Test
  void letsBoxesCoverEachOtherOnlyWhenPlacedFromOneParagraph() {
    String text = box(0, 60, false, "FFFFFF", paragraph("", "secret"));
    String blank = box(0, 60, false, "FFFFFF", "");
    String above = SHOWN + "<w:p/>".repeat(5);
    assertSecret(docx(above + "<w:p>" + text + blank + "</w:p>").bytes(), "covered");
    assertSecret(
        docx(above + "<w:p>" + text + "</w:p><w:p>" + blank + "</w:p>").bytes(), Outcomes.KEPT);
  }

  @Test
  void leavesOutWhatIsUnderACollapsedHeadingUpToTheNext() {
    String heading = "<w:pStyle w:val='Kop1'/>";
    assertExtra(
        docx(paragraph(heading + "<w15:collapsed/>", "Terms")
                + paragraph("", "secret")
                + paragraph(heading, "shown"))
            .bytes(),
        Extra.COLLAPSED);
  }

  @ParameterizedTest
  @CsvSource({"clipped, exact", "kept, atLeast"})
  void removesParagraphsBelowARowOfFixedHeight(String outcome, String rule) {
    assertSecret(
        docx("<w:tbl><w:tr><w:trPr><w:trHeight w:val='300' w:hRule='"
                + rule
                + "'/></w:trPr><w:tc>"
                + SHOWN
                + "<w:p/>"
                + paragraph("", "secret")
                + "</w:tc></w:tr></w:tbl>")
            .bytes(),
        outcome);
  }

  @Test
  void removesHiddenLegacyShapesAndUnusedAlternatives() {
    assertSecret(
        docx(SHOWN
                + "<w:p><w:r><w:pict><v:rect style='width:200pt;height:50pt;visibility:hidden'><v:textbox><w:txbxContent><w:p>"
                + SECRET
                + "</w:p></w:txbxContent></v:textbox></v:rect></w:pict></w:r></w:p>")
            .bytes(),
        "hidden-shape");
    assertSecret(
        docx("<mc:AlternateContent><mc:Choice Requires='wps'>"
                + SHOWN
                + "</mc:Choice><mc:Fallback><w:p>"
                + SECRET
                + "</w:p></mc:Fallback></mc:AlternateContent>")
            .bytes(),
        "fallback");
  }

  @Test
  void readsTrackedChangesAsAccepted() {
    byte[] file =
        docx("""
        <w:p><w:r><w:t xml:space='preserve'>Due in </w:t></w:r><w:del><w:r><w:delText>ninety</w:delText></w:r></w:del>
        <w:ins><w:r><w:t>twelve</w:t></w:r></w:ins><w:moveFrom><w:r><w:t> weeks</w:t></w:r></w:moveFrom>
        <w:moveTo><w:r><w:t xml:space='preserve'> days</w:t></w:r></w:moveTo>
        <w:ins><w:del><w:r><w:delText> or never</w:delText></w:r></w:del></w:ins></w:p>""")
            .bytes();
    assertThat(outline(file)).isEqualTo("Due in twelve days\n");
    assertThat(rules(file)).containsOnly(RemovalRule.TRACKED_DELETION);
  }

  @Test
  void readsContentControlsAroundRowsCellsAndRuns() {
    UnaryOperator<String> control =
        content ->
            "<w:sdt><w:sdtPr><w:alias w:val='secret'/></w:sdtPr><w:sdtContent>"
                + content
                + "</w:sdtContent></w:sdt>";
    assertThat(
            outline(
                docx(control.apply(
                        "<w:tbl><w:tr>"
                            + cell("", "Item")
                            + control.apply(cell("", "State"))
                            + "</w:tr>"
                            + control.apply(
                                "<w:tr>"
                                    + cell("", "Ladder")
                                    + "<w:tc><w:p>"
                                    + control.apply("<w:r><w:t>Sound</w:t></w:r>")
                                    + "</w:p></w:tc></w:tr>")
                            + "</w:tbl>"))
                    .bytes()))
        .isEqualTo("|Item|State|\n|Ladder|Sound|\n");
  }

  @Test
  void readsStructure() {
    IntFunction<String> level =
        depth -> "<w:numPr><w:ilvl w:val='" + depth + "'/><w:numId w:val='1'/></w:numPr>";
    byte[] file =
        docx(paragraph("<w:pStyle w:val='Kop1'/>", "Terms")
                + paragraph(level.apply(0), "Pay")
                + paragraph(level.apply(1), "by transfer")
                + paragraph(level.apply(0), "Collect")
                + "<w:p>"
                + field("HYPERLINK \"https://example.com/\"", "More")
                + "<w:r><w:footnoteReference w:id='2'/></w:r></w:p>"
                + "<w:tbl><w:tr>"
                + cell("<w:vMerge w:val='restart'/>", "A")
                + cell("<w:gridSpan w:val='2'/>", "B")
                + "</w:tr><w:tr>"
                + cell("<w:vMerge/>", "")
                + cell("", "C")
                + cell("", "D")
                + "</w:tr></w:tbl>"
                + "<w:p><m:oMath><m:f><m:num><m:r><m:t>a+b</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath></w:p>"
                + "<w:sectPr><w:headerReference w:type='default' r:id='header1'/></w:sectPr>")
            .part(
                MAIN,
                "numbering",
                "word/numbering.xml",
                "w:numbering",
                """
            <w:abstractNum w:abstractNumId='0'><w:lvl w:ilvl='0'><w:start w:val='1'/><w:numFmt w:val='decimal'/><w:lvlText w:val='%1.'/></w:lvl>
            <w:lvl w:ilvl='1'><w:start w:val='1'/><w:numFmt w:val='lowerLetter'/><w:lvlText w:val='(%2)'/></w:lvl></w:abstractNum>
            <w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num>""")
            .part(
                MAIN,
                "footnotes",
                "word/footnotes.xml",
                "w:footnotes",
                "<w:footnote w:id='2'>" + paragraph("", "Net of tax") + "</w:footnote>")
            .part(MAIN, "header", "word/header1.xml", "w:hdr", paragraph("", "Harbour Mill"))
            .bytes();
    assertThat(outline(file))
        .isEqualTo(
            """
        Harbour Mill
        # Terms
        1. Pay
          - (a) by transfer
        2. Collect
        More <https://example.com/>[1]
        |A {1x2}|B {2x1}|
        |C|D|
        (a+b)/2
        [1] Net of tax
        """);
  }

  @Test
  void removesHeadersAndNotesThatNoPageShows() {
    assertSecret(
        docx(SHOWN + "<w:sectPr><w:headerReference w:type='first' r:id='header1'/></w:sectPr>")
            .part(MAIN, "header", "word/header1.xml", "w:hdr", paragraph("", "secret"))
            .bytes(),
        "not-displayed");
    assertSecret(
        docx(SHOWN)
            .part(
                MAIN,
                "footnotes",
                "word/footnotes.xml",
                "w:footnotes",
                "<w:footnote w:id='2'>" + paragraph("", "secret") + "</w:footnote>")
            .bytes(),
        "not-displayed");
  }

  @Test
  void deliversCommentsAndAltTextOnRequest() {
    assertExtra(
        docx(SHOWN + "<w:p><w:r><w:commentReference w:id='0'/></w:r></w:p>")
            .part(
                MAIN,
                "comments",
                "word/comments.xml",
                "w:comments",
                "<w:comment w:id='0'>" + paragraph("", "secret") + "</w:comment>")
            .bytes(),
        Extra.COMMENTS);
    assertExtra(
        docx(SHOWN
                + "<w:p><w:r><w:drawing><wp:inline><wp:extent cx='900000' cy='900000'/><wp:docPr id='1' name='p' descr='secret'/></wp:inline></w:drawing></w:r></w:p>")
            .bytes(),
        Extra.ALT_TEXT);
  }

  @Test
  void reportsActiveContent() {
    byte[] file =
        docx("<w:p>" + field("DDEAUTO viewer topic", "shown") + "</w:p>")
            .link(MAIN, "vbaProject", "m", "vbaProject.bin")
            .link(MAIN, "oleObject", "o", "object.bin")
            .link(MAIN, "image", "i", "https://example.com/a.png")
            .bytes();
    assertThat(outline(file)).isEqualTo("shown\n");
    assertThat(rules(file))
        .containsExactlyInAnyOrder(
            RemovalRule.DDE,
            RemovalRule.MACRO,
            RemovalRule.EMBEDDED_OBJECT,
            RemovalRule.REMOTE_IMAGE);
  }

  @Test
  void namesTheCauseOfAFailure() throws Exception {
    byte[] file = docx(SHOWN).bytes();
    assertFails(Arrays.copyOf(file, file.length / 2), Failure.TRUNCATED);
    assertFails(docx("<w:p>").bytes(), Failure.MALFORMED);
    assertFails(encrypted(file, "marigold"), Failure.PASSWORD);
  }

  @Test
  void readsAFileThatOpensWithoutAskingForItsPassword() throws Exception {
    assertThat(outline(encrypted(docx(SHOWN).bytes(), Decryptor.DEFAULT_PASSWORD)))
        .isEqualTo("shown\n");
  }

  private static byte[] encrypted(byte[] file, String password) throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (var container = new POIFSFileSystem()) {
      var encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
      encryptor.confirmPassword(password);
      try (OutputStream stream = encryptor.getDataStream(container)) {
        stream.write(file);
      }
      container.writeFilesystem(bytes);
    }
    return bytes.toByteArray();
  }

  private static String run(String properties, String text) {
    return "<w:r><w:rPr>"
        + properties
        + "</w:rPr><w:t xml:space='preserve'>"
        + text
        + "</w:t></w:r>";
  }

  @Test
  void keepsTheMeaningOfScriptsStrikesAndSymbols() {
    String body =
        run("", "10")
            + run("<w:vertAlign w:val='superscript'/>", "6")
            + run("", " CO")
            + run("<w:position w:val='-6'/>", "2")
            + run("", " 4")
            + run("<w:position w:val='1'/>", "2 ")
            + run("<w:dstrike/>", "900")
            + run("<w:strike w:val='0'/>", "650 ")
            + "<w:r><w:sym w:font='Wingdings 2' w:char='F052'/></w:r>"
            + run("<w:rFonts w:ascii='Wingdings'/>", "¨")
            + run("<w:rFonts w:ascii='Symbol'/>", " m³");

    assertThat(Outcomes.written(docx("<w:p>" + body + "</w:p>").bytes()))
        .isEqualTo("10⁶ CO₂ 42 ~~900~~650 ☑☐ μ≥");
  }

  @Test
  void keepsTheNumbersOfAnEquationApart() {
    String math =
        "<m:f><m:num>{1}</m:num><m:den>{64}</m:den></m:f>{+3}<m:f><m:num>{1}</m:num><m:den>{2a}</m:den></m:f>{+}"
            + "<m:rad><m:deg>{3}</m:deg><m:e>{27}</m:e></m:rad>{+}<m:sSup><m:e>{2}</m:e><m:sup>{10}</m:sup></m:sSup>";
    String equation = math.replace("{", "<m:r><m:t>").replace("}", "</m:t></m:r>");
    String body = run("", "2") + "<m:oMath>" + equation + "</m:oMath>" + run("", "5");

    assertThat(Outcomes.written(docx("<w:p>" + body + "</w:p>").bytes()))
        .isEqualTo("2 1/64+3 1/(2a)+root(3, 27)+2^10 5");
  }

  @Test
  void saysWhetherAFirstRowStandsOut() {
    var body = new StringBuilder();
    for (String top : List.of("<w:trPr><w:tblHeader/></w:trPr>|", "|<w:b/>", "|")) {
      String[] properties = top.split("\\|", -1);
      body.append("<w:tbl><w:tr>").append(properties[0]);
      body.append(("<w:tc><w:p>" + run(properties[1], "a") + "</w:p></w:tc>").repeat(2));
      body.append("</w:tr><w:tr>").append(("<w:tc>" + SHOWN + "</w:tc>").repeat(2));
      body.append("</w:tr></w:tbl>").append(SHOWN);
    }

    assertThat(Outcomes.headed(docx(body.toString()).bytes()))
        .containsExactly("true", "null", "false");
  }
}
