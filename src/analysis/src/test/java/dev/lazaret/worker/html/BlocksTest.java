package dev.lazaret.worker.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class BlocksTest {
  private static String markdown(String body) {
    return Written.markdown(Pages.read(body));
  }

  @Test
  void headingsParagraphsAndQuotes() {
    assertThat(
            markdown(
                "<h2>Tide <em>tables</em></h2>High\n   water<br>at noon<br><br>Low at six<blockquote><p>Mind the step</blockquote><div role=heading aria-level=3>Fees</div>"))
        .isEqualTo(
            "## Tide tables\n\nHigh water\nat noon\n\nLow at six\n\n> Mind the step\n\n### Fees");
  }

  @Test
  void nestedListsKeepTheirDepthAndNumbers() {
    assertThat(
            markdown(
                "<ol start=3><li><p>Moor<p>fore and aft<ul><li>bow<li>stern</ul><li hidden>x<li>Pay<li value=9>Leave</ol><ol reversed><li>b<li>a</ol>"))
        .isEqualTo("3. Moor\n   fore and aft\n   - bow\n   - stern\n4. Pay\n9. Leave\n2. b\n1. a");
  }

  @Test
  void codeKeepsItsSpacing() {
    assertThat(Pages.read("<pre><code>if x:\n    <b>go</b>()\n\nend</code></pre>").blocks())
        .containsExactly(new Block.Code(List.of(Span.of("if x:\n    go()\n\nend")), Place.NOWHERE));
  }

  @Test
  void everyKindOfLineEndBreaksPreformattedText() {
    assertThat(Pages.text("<pre>a\rb\r\nc\nd</pre>")).isEqualTo("a\nb\nc\nd");
  }

  @Test
  void mergedCellsKeepTheirColumns() {
    assertThat(
            markdown(
                "<table><caption>Berths</caption><tfoot><tr><td colspan=2>Total<td>9<tbody><tr><th>Quay<th>Boat<th>Fee<tr><td rowspan=2>North<td>Tern<td>4<tr><td>Skua<td>5</table>"))
        .isEqualTo(
            "Berths\n\n| Quay | Boat | Fee |\n| --- | --- | --- |\n| North | Tern | 4 |\n| | Skua | 5 |\n| Total | | 9 |");
  }

  @Test
  void aLayoutTableIsFlattenedAroundTheDataInIt() {
    assertThat(
            markdown(
                "<table><tr><td>&nbsp;<td><h1>Receipt</h1><table><tr><td>Rope<td>4.00<tr><td>Tar<td>2.50</table><tr><td>Paid by<td>card</table>"))
        .isEqualTo(
            "# Receipt\n\n| | |\n| --- | --- |\n| Rope | 4.00 |\n| Tar | 2.50 |\n\nPaid by card");
  }

  @Test
  void aTableMadeOfRolesIsATable() {
    assertThat(
            markdown(
                "<div role=table><div role=row><span role=columnheader>Item</span><span role=columnheader>Fee</span></div><div role=row><span role=cell>Rope</span><span role=cell>4</span></div></div>"))
        .isEqualTo("| Item | Fee |\n| --- | --- |\n| Rope | 4 |");
  }

  @Test
  void aRowOfShortBoxesIsOneLine() {
    assertThat(
            Pages.text("<div style='display:flex'><div>Total</div><div>12.50</div></div><p>Thanks"))
        .isEqualTo("Total 12.50\nThanks");
  }

  @Test
  void boxesThatStandApartAreSeparateWords() {
    assertThat(
            Pages.text(
                "<p style='display:flex'><b>Total</b><b>12</b></p><p><a style='margin-right:8px'>Home</a><a>Shop</a></p><p>un<b>broken</b><p><span style='float:left'>T</span>ide"))
        .isEqualTo("Total 12\nHome Shop\nunbroken\nTide");
  }

  @Test
  void raisedAndLoweredDigitsKeepTheirMeaning() {
    assertThat(markdown("10<sup>2</sup> m of CO<sub>2</sub> on the 1<sup>st</sup>"))
        .isEqualTo("10² m of CO₂ on the 1st");
  }

  @Test
  void struckTextIsMarked() {
    assertThat(
            markdown(
                "Was <s>20 <b>euros</b></s> now <span style='text-decoration:line-through'>15</span> <del></del>12"))
        .isEqualTo("Was ~~20 euros~~ now ~~15~~ 12");
  }

  @Test
  void linksAreResolvedAgainstTheBase() {
    Reply.Reading reading =
        Pages.fetch(
            "<base href=/docs/><p>See <a href=' terms'>our terms</a> or <a href=#top>top</a>.",
            Map.of());

    assertThat(((Block.Prose) reading.blocks().get(0)).spans())
        .containsExactly(
            Span.of("See "),
            new Span("our terms", "https://example.com/docs/terms", null),
            Span.of(" or top."));
  }

  @Test
  void aFormKeepsItsVisibleText() {
    assertThat(
            Pages.text(
                "<form><label>Name</label><input placeholder='Your name'><input type=checkbox checked>Agree<button>Send</button></form>"))
        .isEqualTo("Name Your name ☑ Agree Send");
  }

  @Test
  void tagsShownAsTextKeepTheirSpelling() {
    assertThat(Pages.text("<xmp><noscript>a</noscript><noframes></xmp>"))
        .isEqualTo("<noscript>a</noscript><noframes>");
  }

  @Test
  void scriptsFormulasAndStruckRowsKeepTheirMeaning() {
    assertThat(
            markdown(
                """
                <p>10<sup>1.5</sup>, 2<sup>n+1</sup>, V<sub>max</sub>, 2<sup>3<sup>2</sup></sup>,
                $24<span style='font-size:70%;vertical-align:top'>50</span>, 4<span style='vertical-align:top'>2</span>,
                <font face=Wingdings>&#254;</font>
                <p>2<math><mfrac><mn>1</mn><mn>64</mn></mfrac><mo>+</mo><msqrt><mn>2</mn></msqrt></math>
                <p>None<math style='visibility:hidden'><mfrac><mn>1</mn><mn>2</mn></mfrac></math>
                <p><sup>Offer 2 ends soon.</sup>
                <table><tr><th>Item<th>Fee<tr style='text-decoration:line-through'><td>Rope<td>9</table>"""))
        .isEqualTo(
            """
            10^1.5, 2^(n+1), V_max, 2^(3^(2)), $24⁵⁰, 42, ☑

            2 1/64+√2

            None

            Offer 2 ends soon.

            | Item | Fee |
            | --- | --- |
            | ~~Rope~~ | ~~9~~ |""");
  }

  @Test
  void aFirstRowIsAHeaderOnlyIfItIsMarkedOrReadsAsOne() {
    assertThat(markdown("<table><tr><th>Port<td>Hull<tr><th>Ship<td>Tern</table>"))
        .startsWith("| | |\n");
    assertThat(markdown("<table><tr><td><b>Port</b><td><b>Ship</b><tr><td>Hull<td>Tern</table>"))
        .startsWith("| Port |");
    assertThat(markdown("<table><tr><td>Item<td>Unit<td>Fee<tr><td>Rope<td>m<td>4.00</table>"))
        .startsWith("| Item |");
    assertThat(markdown("<table><tr><th>Item<th>100<tr><td>Rope<td>4.00</table>"))
        .startsWith("| Item |");
  }
}
