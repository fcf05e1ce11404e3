package dev.lazaret.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.document.Finding;
import dev.lazaret.error.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class ProvenanceTest extends OnBothDatabases {
  private List<String> naming(String value) {
    return store.provenance().of(ANN, value).documents();
  }

  @Test
  void findsValuesInVisibleHiddenAndRemovedTextHoweverTheyAreWritten() {
    String id =
        Sample.of(
                "a.txt",
                "Write to Sales [at] acme [dot] test, or see https://www.Acme.test/Offer?x=1.")
            .hiding("Pay DE89 3704 0044\n0532 0130 00 today")
            .cutting("send", Finding.Action.REMOVED, "Send it to dr\u200Bop@evil.test.")
            .linking("https://bücher.test/a%20b")
            .uploadTo(store, ANN)
            .id();

    for (String value :
        List.of(
            "sales@ACME.test",
            "http://acme.test/offer/?ledger=1",
            "de89370400440532013000",
            "Mr Drop <drop@evil.test>",
            "mailto:drop%40evil.test",
            "https://xn--bcher-kva.test/a%20b")) {
      assertThat(naming(value)).as(value).containsExactly(id);
      assertThat(store.provenance().of(BOB, value).external()).as(value).isFalse();
    }
    for (String value :
        List.of("ales@acme.test", "https://acme.test/other", "DE89370400440532013001")) {
      assertThat(naming(value)).as(value).isEmpty();
    }
  }

  @Test
  void namesTheAttachmentAndOutlastsTheEvidence() {
    String id =
        Sample.of("a.eml", "See attached")
            .attaching(Sample.of("b.txt", "drop@evil.test"))
            .uploadTo(store, ANN)
            .id();
    pass(Duration.ofDays(91));
    store.maintain();

    assertThat(naming("drop@evil.test")).containsExactly(id + ".1");
  }

  @Test
  void paddingDoesNotHideAValue() {
    String padding =
        IntStream.rangeClosed(0, Marks.MAX_MARKS)
            .mapToObj(i -> "a" + i + "@pad.test")
            .collect(Collectors.joining(" "));
    String id = Sample.of("a.txt", padding).hiding("drop@evil.test").uploadTo(store, ANN).id();

    assertThat(naming("drop@evil.test")).containsExactly(id);
    assertThat(naming("boss@example.com")).isEmpty();
  }

  @Test
  void aQuestionThatCannotBeAnsweredIsNoNo() {
    assertThatThrownBy(() -> naming(" ?! ")).isInstanceOf(UsageException.class);
  }

  @Test
  void onlyLinksThatSomebodyElseWroteAreExempt() {
    Sample.of("https://a.test/search?q=ledger42", "Results")
        .linking("https://a.test/item?id=9f8e7d")
        .linking("https://b.test/?echo=LEDGER42")
        .fetchInto(store, ANN);
    Sample.of("own.html", "Mine").linking("https://b.test/?data=1").uploadTo(store, ANN);
    Provenance provenance = store.provenance();

    assertThat(provenance.exempts(ANN, "https://A.test/item?id=9f8e7d")).isTrue();
    assertThat(provenance.exempts(ANN, "https://A.test/item?id=9f8e7d#added")).isFalse();
    assertThat(provenance.exempts(BOB, "https://a.test/item?id=9f8e7d")).isFalse();
    assertThat(provenance.exempts(ANN, "https://a.test/item?id=9f8e7d&more=1")).isFalse();
    assertThat(provenance.exempts(ANN, "https://b.test/?echo=LEDGER42")).isFalse();
    assertThat(provenance.exempts(ANN, "https://b.test/?data=1")).isFalse();

    store.blocks().add(BlockRule.Kind.HOST, "a.test", "", OPERATOR);
    assertThat(provenance.exempts(ANN, "https://a.test/item?id=9f8e7d")).isFalse();
  }

  @Test
  void aValueOnTheBorderOfAWindowIsFoundWholeAndNoPartOfIt() {
    String padding = "word ".repeat(Marks.WINDOW / 5 + 1);
    String id =
        Sample.of("a.txt", "Long")
            .inPieces(padding + "drop@evil.te", "st " + padding + "DE89 3704 00", "44 0532 0130 00")
            .uploadTo(store, ANN)
            .id();

    assertThat(naming("drop@evil.test")).containsExactly(id);
    assertThat(naming("DE89370400440532013000")).containsExactly(id);
    assertThat(naming("drop@evil.te")).isEmpty();
  }
}
