package dev.lazaret.worker.word;

import static dev.lazaret.worker.office.Outcomes.KEPT;
import static dev.lazaret.worker.office.Outcomes.assertExtra;
import static dev.lazaret.worker.office.Outcomes.assertFails;
import static dev.lazaret.worker.office.Outcomes.assertSecret;
import static dev.lazaret.worker.office.Outcomes.outline;
import static dev.lazaret.worker.office.Outcomes.read;
import static dev.lazaret.worker.office.Outcomes.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.Outcomes;
import dev.lazaret.worker.office.Packages;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OdtTest {
  private static final String SHOWN = "<text:p>shown</text:p>";
  private static final String SECRET = "<text:p>secret</text:p>";
  private static final String SHARED =
      """
      <office:styles>
      <style:style style:name='Pale' style:family='paragraph'><style:text-properties fo:color='#ffffff' fo:font-size='10pt'/></style:style>
      <style:style style:name='Frame' style:family='graphic'/>
      <text:list-style style:name='Steps'><text:list-level-style-number text:level='1' style:num-format='1' style:num-suffix='.'/>
      <text:list-level-style-bullet text:level='2' text:bullet-char='•'/></text:list-style></office:styles>
      <office:automatic-styles><style:page-layout style:name='A4'><style:page-layout-properties fo:page-width='21cm' fo:page-height='29.7cm' fo:margin='2cm' %s/></style:page-layout></office:automatic-styles>
      <office:master-styles><style:master-page style:name='Standard' style:page-layout-name='A4'>%s</style:master-page>%s</office:master-styles>""";

  private static byte[] odt(String automatic, String body) {
    return Packages.openDocument("text", SHARED.formatted("", "", ""), automatic, body, Map.of());
  }

  private static String style(String name, String family, String properties) {
    return "<style:style style:name='%s' style:family='%s'><style:%2$s-properties %s/></style:style>"
        .formatted(name, family, properties);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      hidden-run   | ``   | `` | text:display='none'
      low-contrast | ``   | `` | fo:color='#FDFDFD'
      low-contrast | Pale | `` | ``
      kept         | Pale | `` | style:use-window-font-color='true'
      kept         | Pale | fo:background-color='#102040' | ``
      kept         | Pale | `` | fo:background-color='#102040'
      low-contrast | ``   | fo:background-color='#336699' | fo:color='#336699'
      transparent  | ``   | `` | fo:color='#000000' loext:opacity='1%'
      tiny         | ``   | `` | fo:font-size='1pt'
      tiny         | Pale | `` | fo:color='#000000' fo:font-size='20%'
      tiny         | ``   | `` | style:text-position='super 5%'
      kept         | ``   | `` | style:text-position='super 58%'
      tiny         | ``   | `` | style:text-scale='3%'
      off-page     | ``   | `` | style:text-position='9000% 100%'
      clipped      | ``   | fo:line-height='0.02cm' | ``
      off-page     | ``   | fo:margin-left='-30cm' fo:margin-right='35cm' | ``
      """)
  void judgesEffectiveFormatting(String outcome, String parent, String paragraph, String text) {
    String styles =
        style("P", "paragraph", paragraph)
                .replaceFirst(">", " style:parent-style-name='" + parent + "'>")
            + style("T", "text", text);
    assertSecret(
        odt(
            styles,
            SHOWN
                + "<text:p text:style-name='P'><text:span text:style-name='T'><text:span>secret</text:span></text:span></text:p>"),
        outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      hidden-section | <text:section text:name='s' text:display='none'><text:p>secret</text:p></text:section>
      hidden-section | <text:section text:name='s' text:display='condition' text:condition='ooow:level == 2'><text:p>secret</text:p></text:section>
      kept           | <text:section text:name='s' text:display='condition' text:condition='ooow:level == 3'><text:p>secret</text:p></text:section>
      hidden-run     | <text:p><text:hidden-paragraph text:condition='ooow:1' text:is-hidden='false'/>secret</text:p>
      hidden-run     | <text:p><text:hidden-text text:condition='ooow:true' text:string-value='secret'/></text:p>
      kept           | <text:p><text:hidden-text text:condition='ooow:0' text:string-value='secret'/></text:p>
      not-displayed  | <text:p><text:variable-set text:name='v' text:display='none' office:value-type='string'>secret</text:variable-set></text:p>
      not-displayed  | <text:p><text:unheard-of>secret</text:unheard-of></text:p>
      text-mismatch  | <text:p><text:user-field-get text:name='owner'>secret</text:user-field-get></text:p>
      script         | <text:p><text:script>secret</text:script></text:p>
      """)
  void judgesSectionsAndFields(String outcome, String content) {
    assertSecret(
        odt(
            "",
            """
        <text:user-field-decls><text:user-field-decl text:name='level' office:value-type='float' office:value='2'/>
        <text:user-field-decl text:name='owner' office:value-type='string' office:string-value='Mill'/></text:user-field-decls>"""
                + SHOWN
                + content),
        outcome);
  }

  @Test
  void saysSoWhenAConditionCannotBeEvaluated() {
    byte[] file =
        odt(
            "",
            SHOWN
                + "<text:section text:name='s' text:display='condition' text:condition='ooow:db.table.town'>"
                + SECRET
                + "</text:section>");
    assertSecret(file, "hidden-section");
    assertThat(read(file).visibilityPartial()).isTrue();
  }

  @Test
  void removesTrackedDeletionsWhereverTheirTextIsKept() {
    String changes =
        "<text:tracked-changes><text:changed-region text:id='c'><text:deletion>%s</text:deletion></text:changed-region></text:tracked-changes>";
    assertSecret(
        odt(
            "",
            changes.formatted(SECRET) + "<text:p>shown<text:change text:change-id='c'/></text:p>"),
        "tracked-deletion");
    assertSecret(
        odt(
            "",
            changes.formatted("")
                + "<text:p><text:change-start text:change-id='c'/>secret<text:change-end text:change-id='c'/>shown</text:p>"),
        "tracked-deletion");
  }

  @ParameterizedTest
  @CsvSource({"kept, 1cm, 2cm", "off-page, -40cm, 2cm", "clipped, 1cm, 0.02cm"})
  void judgesFrames(String outcome, String x, String height) {
    assertSecret(
        odt(
            "",
            "<text:p><draw:frame draw:style-name='Frame' text:anchor-type='paragraph' svg:x='%s' svg:y='3cm' svg:width='6cm' svg:height='%s'><draw:text-box>%s</draw:text-box></draw:frame>shown</text:p>"
                .formatted(x, height, SECRET)),
        outcome);
  }

  @ParameterizedTest
  @CsvSource({"covered, foreground, #ffffff, ''", "kept, background, #102040, Pale"})
  void judgesTextAgainstShapes(String outcome, String layer, String fill, String style) {
    assertSecret(
        odt(
            style(
                "G",
                "graphic",
                "draw:fill='solid' draw:fill-color='%s' style:wrap='run-through' style:run-through='%s'"
                    .formatted(fill, layer)),
            SHOWN
                + "<text:p/>".repeat(5)
                + "<text:p text:style-name='%s'><draw:rect draw:style-name='G' text:anchor-type='paragraph' svg:x='-0.3cm' svg:y='-0.3cm' svg:width='9cm' svg:height='2cm'/>secret</text:p>"
                    .formatted(style)),
        outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      kept          | `` | `` | fo:background-color='#102040'
      low-contrast  | `` | `` | ``
      hidden-row    | `` | style:row-height='0.01cm' | fo:background-color='#102040'
      not-displayed | table:display='false' | `` | fo:background-color='#102040'
      """)
  void judgesTableCells(String outcome, String table, String row, String cell) {
    assertSecret(
        odt(
            style("T", "table", table)
                + style("R", "table-row", row)
                + style("C", "table-cell", cell),
            SHOWN
                + """
        <table:table table:style-name='T'><table:table-column/><table:table-row table:style-name='R'><table:table-cell table:style-name='C'>
        <text:p text:style-name='Pale'>secret</text:p></table:table-cell></table:table-row></table:table>"""),
        outcome);
  }

  @Test
  void removesParagraphsBelowARowOfFixedHeight() {
    assertSecret(
        odt(
            style("R", "table-row", "style:row-height='0.5cm'"),
            "<table:table><table:table-row table:style-name='R'><table:table-cell>"
                + SHOWN
                + "<text:p/>"
                + SECRET
                + "</table:table-cell></table:table-row></table:table>"),
        "clipped");
  }

  @Test
  void followsPageStyles() {
    assertSecret(
        Packages.openDocument(
            "text",
            SHARED.formatted("fo:background-color='#102040'", "", ""),
            "",
            SHOWN + "<text:p text:style-name='Pale'>secret</text:p>",
            Map.of()),
        KEPT);
    assertSecret(
        Packages.openDocument(
            "text",
            SHARED.formatted(
                "",
                "<style:header>" + SHOWN + "</style:header>",
                "<style:master-page style:name='Unused'><style:footer>"
                    + SECRET
                    + "</style:footer></style:master-page>"),
            "",
            "<text:p/>",
            Map.of()),
        "not-displayed");
  }

  @Test
  void readsStructure() {
    assertThat(
            outline(
                odt(
                    "",
                    """
        <text:h text:outline-level='2'>Terms</text:h>
        <text:list text:style-name='Steps'><text:list-item><text:p>Pay</text:p><text:list><text:list-item><text:p>by transfer</text:p></text:list-item></text:list></text:list-item></text:list>
        <text:p>Then
           read<text:s/><text:a xlink:href='https://example.com/'>more</text:a><text:note><text:note-citation>*</text:note-citation><text:note-body><text:p>Net of tax</text:p></text:note-body></text:note></text:p>
        <text:list text:style-name='Steps' text:continue-numbering='true'><text:list-item><text:p>Collect</text:p></text:list-item></text:list>
        <table:table><table:table-header-rows><table:table-row><table:table-cell table:number-columns-spanned='2'><text:p>A</text:p></table:table-cell><table:covered-table-cell/></table:table-row></table:table-header-rows>
        <table:table-row><table:table-cell table:number-columns-repeated='2'><text:p>B</text:p></table:table-cell></table:table-row></table:table>""")))
        .isEqualTo(
            """
        ## Terms
        1. Pay
          - by transfer
        Then read more <https://example.com/>[1]
        2. Collect
        |A {2x1}|
        |B|B|
        [1] Net of tax
        """);
  }

  @Test
  void readsAnOldFileWhoseManifestLeavesItsPrefixToADtd() {
    String manifest = "<!DOCTYPE manifest:manifest SYSTEM 'Manifest.dtd'><manifest:manifest/>";
    assertThat(
            outline(
                Packages.openDocument(
                    "text", "", "", SHOWN, Map.of("META-INF/manifest.xml", manifest))))
        .isEqualTo("shown\n");
  }

  @Test
  void readsAFlatFile() {
    assertSecret(
        Packages.flat(
            "text",
            style("T", "text", "text:display='none'"),
            "<text:p>shown<text:span text:style-name='T'>secret</text:span></text:p>"),
        "hidden-run");
  }

  @Test
  void deliversCommentsAndAltTextOnRequest() {
    assertExtra(
        odt("", "<text:p>shown<office:annotation>" + SECRET + "</office:annotation></text:p>"),
        Extra.COMMENTS);
    assertExtra(
        odt(
            "",
            "<text:p>shown<draw:frame text:anchor-type='as-char' svg:width='2cm' svg:height='2cm'><draw:image/><svg:desc>secret</svg:desc></draw:frame></text:p>"),
        Extra.ALT_TEXT);
  }

  @Test
  void reportsActiveContent() {
    byte[] file =
        Packages.openDocument(
            "text",
            "",
            "",
            """
        <text:dde-connection-decls><text:dde-connection-decl office:dde-application='viewer'/></text:dde-connection-decls>
        <text:p>shown<draw:frame><draw:object-ole xlink:href='./Object 1'/></draw:frame>
        <draw:frame><draw:image xlink:href='https://example.com/a.png'/></draw:frame></text:p>""",
            Map.of("Basic/Standard/Module1.xml", "<module/>"));
    assertThat(rules(file))
        .containsExactlyInAnyOrder(
            RemovalRule.DDE,
            RemovalRule.MACRO,
            RemovalRule.EMBEDDED_OBJECT,
            RemovalRule.REMOTE_IMAGE);
  }

  @Test
  void namesTheCauseOfAFailure() {
    assertFails(
        Packages.openDocument(
            "text",
            "",
            "",
            SHOWN,
            Map.of(
                "META-INF/manifest.xml",
                "<m:manifest xmlns:m='urn:oasis:names:tc:opendocument:xmlns:manifest:1.0'><m:file-entry><m:encryption-data/></m:file-entry></m:manifest>")),
        Failure.PASSWORD);
    assertFails(
        Packages.openDocument("text", "", "", SHOWN, Map.of("content.xml", "<other/>")),
        Failure.MALFORMED);
  }

  @Test
  void keepsTheMeaningOfScriptsStrikesAndFormulas() {
    String style =
        "<style:style style:name='%s' style:family='text'><style:text-properties %s/></style:style>";
    byte[] file =
        Packages.flat(
            "text",
            style.formatted("up", "style:text-position='super 58%'")
                + style.formatted("out", "style:text-line-through-type='single'"),
            """
            <text:p>10<text:span text:style-name='up'>6</text:span> <text:span text:style-name='out'>900</text:span>
            bore 2<draw:frame text:anchor-type='as-char' svg:width='2cm' svg:height='1cm'><draw:object>
            <math xmlns='http://www.w3.org/1998/Math/MathML'><mfrac><mn>1</mn><mn>64</mn></mfrac></math>
            </draw:object></draw:frame> inches</text:p>""");

    assertThat(Outcomes.written(file)).isEqualTo("10⁶ ~~900~~ bore 2 1/64 inches");
  }
}
