package dev.lazaret.worker.slides;

import static dev.lazaret.worker.office.Outcomes.KEPT;
import static dev.lazaret.worker.office.Outcomes.assertExtra;
import static dev.lazaret.worker.office.Outcomes.assertSecret;
import static dev.lazaret.worker.office.Outcomes.outline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Extra;
import dev.lazaret.worker.office.Packages;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OdpTest {
  private static final String SHARED =
      """
      <office:styles>
      <style:style style:name='Pale' style:family='graphic'><style:graphic-properties draw:fill='none'/><style:text-properties fo:color='#ffffff'/></style:style>
      <style:style style:name='Panel' style:family='graphic'><style:graphic-properties draw:fill='solid' draw:fill-color='#102040'/></style:style>
      <style:style style:name='Glass' style:family='graphic' style:parent-style-name='Panel'><style:graphic-properties draw:opacity='10%'/></style:style>
      <style:style style:name='Main-outline1' style:family='presentation'><style:text-properties fo:color='#000000'/></style:style>
      <style:style style:name='Main-outline2' style:family='presentation' style:parent-style-name='Main-outline1'><style:text-properties fo:font-size='1pt'/></style:style></office:styles>
      <office:automatic-styles><style:page-layout style:name='L'><style:page-layout-properties fo:page-width='28cm' fo:page-height='21cm'/></style:page-layout>
      <style:style style:name='Night' style:family='drawing-page'><style:drawing-page-properties draw:fill='solid' draw:fill-color='#102040'/></style:style></office:automatic-styles>
      <office:master-styles><draw:layer-set><draw:layer draw:name='layout'/><draw:layer draw:name='Off' draw:display='none'/></draw:layer-set>
      <style:master-page style:name='Main' style:page-layout-name='L'><draw:frame presentation:class='title'><draw:text-box><text:p>Click to edit</text:p></draw:text-box></draw:frame>
      <draw:frame presentation:class='footer' svg:x='1cm' svg:y='19cm' svg:width='9cm' svg:height='1cm'><draw:text-box><text:p><presentation:footer/></text:p></draw:text-box></draw:frame></style:master-page>
      <style:master-page style:name='Dark' style:page-layout-name='L' draw:style-name='Night'/></office:master-styles>""";
  private static final String PLACE = "svg:x='1cm' svg:y='8cm' ";
  private static final String SECRET = "<text:p>secret</text:p>";
  private static final String SHOWN = frame("svg:x='1cm' svg:y='1cm'", "<text:p>shown</text:p>");

  private static byte[] odp(String pageProperties, String pages, Map<String, String> more) {
    return Packages.openDocument(
        "presentation",
        SHARED,
        "<style:style style:name='P' style:family='drawing-page'><style:drawing-page-properties "
            + pageProperties
            + "/></style:style>",
        pages,
        more);
  }

  private static byte[] odp(String master, String shapes) {
    return odp(
        "",
        "<draw:page draw:master-page-name='" + master + "'>" + SHOWN + shapes + "</draw:page>",
        Map.of());
  }

  private static String frame(String attributes, String content) {
    return "<draw:frame svg:width='10cm' svg:height='2cm' "
        + attributes
        + "><draw:text-box>"
        + content
        + "</draw:text-box></draw:frame>";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      low-contrast | Main | svg:y='8cm' draw:style-name='Pale'
      kept         | Dark | svg:y='8cm' draw:style-name='Pale'
      hidden-layer | Main | svg:y='8cm' draw:layer='Off'
      hidden-shape | Main | svg:y='8cm' draw:display='printer'
      off-page     | Main | svg:y='8cm' svg:x='30cm'
      off-page     | Main | draw:transform='rotate (1.57) translate (5cm -1cm)'
      kept         | Main | draw:transform='rotate (1.57) translate (15cm 15cm)'
      """)
  void judgesShapes(String outcome, String master, String attributes) {
    assertSecret(odp(master, frame(attributes, SECRET)), outcome);
  }

  @Test
  void judgesShapesAgainstEachOther() {
    String panel =
        "<draw:g><draw:rect draw:style-name='%s' svg:x='0cm' svg:y='7cm' svg:width='20cm' svg:height='5cm'/></draw:g>";
    assertSecret(odp("Main", frame(PLACE, SECRET) + panel.formatted("Panel")), "covered");
    assertSecret(odp("Main", frame(PLACE, SECRET) + panel.formatted("Glass")), KEPT);
    assertSecret(
        odp("Main", panel.formatted("Panel") + frame(PLACE + "draw:style-name='Pale'", SECRET)),
        KEPT);
  }

  @Test
  void followsTheStyleOfEachOutlineLevel() {
    assertSecret(
        odp(
            "Main",
            frame(
                PLACE + "presentation:class='outline' presentation:style-name='Main-outline1'",
                "<text:list><text:list-item><text:list><text:list-item>"
                    + SECRET
                    + "</text:list-item></text:list></text:list-item></text:list>")),
        "tiny");
  }

  @Test
  void removesHiddenSlides() {
    assertSecret(
        odp(
            "presentation:visibility='hidden'",
            "<draw:page>"
                + SHOWN
                + "</draw:page><draw:page draw:style-name='P'>"
                + frame(PLACE, SECRET)
                + "</draw:page>",
            Map.of()),
        "hidden-slide");
  }

  @Test
  void readsTitlesChartsAndFooters() {
    String row =
        "<table:table-row><table:table-cell><text:p>%s</text:p></table:table-cell><table:table-cell %s><text:p>%s</text:p></table:table-cell></table:table-row>";
    String chart =
        Packages.openContent(
            "chart",
            "",
            "<chart:chart><chart:legend/><table:table>"
                + row.formatted("", "", "Sales")
                + row.formatted("May", "office:value='12'", "12")
                + "</table:table></chart:chart>");
    assertThat(
            outline(
                odp(
                    "presentation:display-footer='true'",
                    """
        <presentation:footer-decl presentation:name='f'>Harbour Mill</presentation:footer-decl><draw:page draw:style-name='P' presentation:use-footer-name='f'>
        <draw:frame svg:y='8cm' svg:width='9cm' svg:height='6cm'><draw:object xlink:href='./Object 1'/><draw:image/></draw:frame>"""
                        + frame("presentation:class='title'", "<text:p>Plan</text:p>")
                        + "</draw:page>",
                    Map.of("Object 1/content.xml", chart))))
        .isEqualTo("## Plan\n||Sales|\n|May|12|\nHarbour Mill\n");
  }

  @Test
  void deliversNotesAndCommentsOnRequest() {
    assertExtra(
        odp(
            "Main",
            "<presentation:notes>"
                + frame("presentation:class='notes'", SECRET)
                + "</presentation:notes>"),
        Extra.NOTES);
    assertExtra(
        odp("Main", "<office:annotation>" + SECRET + "</office:annotation>"), Extra.COMMENTS);
  }
}
