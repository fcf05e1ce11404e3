package dev.lazaret.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchException;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.main.DocumentReader;
import dev.lazaret.worker.main.WorkerWarmUp;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.graphics.image.JPEGFactory;
import org.apache.poi.util.LittleEndian;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReaderFaultsTest {
  @Test
  void aFaultInOurCodeIsNotADamagedFile() {
    var withoutOptions = new Job("a.html", null, null, null, Readings.job("", null).allowance());
    var failed =
        (Reply.Failed)
            DocumentReader.read(
                "<p>Seen<img alt=Secret>".getBytes(UTF_8), withoutOptions, PageResources.NONE);
    assertThat(failed.failure()).isEqualTo(Failure.INTERNAL_ERROR);
    assertThat(failed.format()).isEqualTo(Format.HTML);
    assertThat(failed.fault())
        .matches("java.lang.NullPointerException at dev.lazaret.worker.[\\w.]+:\\d+");
  }

  @Test
  void aPageThatOurFaultCostSaysSo() throws IOException {
    Job job = Readings.job("a.pdf", ReadOptions.DEFAULT);
    byte[] scan;
    try (var document = new PDDocument()) {
      var page = new PDPage();
      document.addPage(page);
      try (var content = new PDPageContentStream(document, page)) {
        content.drawImage(
            JPEGFactory.createFromByteArray(document, WorkerWarmUp.sample("scan.jpg")),
            0,
            0,
            600,
            600);
      }
      var bytes = new ByteArrayOutputStream();
      document.save(bytes);
      scan = bytes.toByteArray();
    }
    WorkClock broken = () -> Long.parseLong("Secret");
    var reading = (Reply.Reading) DocumentReader.read(scan, job, PageResources.NONE, broken);
    assertThat(reading.removals())
        .singleElement()
        .satisfies(
            lost -> {
              assertThat(lost.rule()).isEqualTo(RemovalRule.INTERNAL_ERROR);
              assertThat(lost.cause())
                  .startsWith("java.lang.NumberFormatException at ")
                  .doesNotContain("Secret");
            });
  }

  @Test
  void whatAParserObjectsToIsDamage() {
    for (Exception objection :
        List.of(
            catchException(() -> Loader.loadPDF(new byte[9])),
            catchException(() -> LittleEndian.getInt(new byte[1])),
            catchException(
                () -> new GZIPInputStream(new ByteArrayInputStream(new byte[9])).close()),
            new UnreadableException(Failure.MALFORMED, new IllegalStateException()))) {
      assertThat(ReaderFaults.isOurs(objection)).as(objection.toString()).isFalse();
      ReaderFaults.rethrowIfOurs(objection);
    }
  }

  @Test
  void ourFaultIsNotSwallowedHoweverItIsWrapped(@TempDir Path folder) {
    var wrapped = new IllegalStateException(catchException(() -> List.of().get(1)));
    assertThatThrownBy(() -> ReaderFaults.rethrowIfOurs(wrapped)).isSameAs(wrapped);
    assertThat(ReaderFaults.isOurs(catchException(() -> Files.delete(folder.resolve("absent")))))
        .isTrue();
  }
}
