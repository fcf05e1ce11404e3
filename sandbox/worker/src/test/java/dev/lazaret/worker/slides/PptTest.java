package dev.lazaret.worker.slides;

import static dev.lazaret.worker.office.Outcomes.KEPT;
import static dev.lazaret.worker.office.Outcomes.assertFails;
import static dev.lazaret.worker.office.Outcomes.assertSecret;
import static dev.lazaret.worker.office.Outcomes.outline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.office.Outcomes;
import java.awt.Color;
import java.awt.Rectangle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.poi.ddf.EscherPropertyTypes;
import org.apache.poi.hslf.usermodel.HSLFAutoShape;
import org.apache.poi.hslf.usermodel.HSLFGroupShape;
import org.apache.poi.hslf.usermodel.HSLFShapeContainer;
import org.apache.poi.hslf.usermodel.HSLFSlide;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hslf.usermodel.HSLFTable;
import org.apache.poi.hslf.usermodel.HSLFTextBox;
import org.apache.poi.hslf.usermodel.HSLFTextRun;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.sl.usermodel.ShapeType;
import org.junit.jupiter.api.Test;

class PptTest {
  private static final Rectangle PLACE = new Rectangle(20, 200, 300, 60);

  private static byte[] ppt(Consumer<HSLFSlide> change) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var show = new HSLFSlideShow()) {
      box(show.createSlide(), "shown");
      change.accept(show.createSlide());
      show.write(bytes);
    }
    return bytes.toByteArray();
  }

  private static HSLFTextBox box(HSLFShapeContainer parent, String text) {
    HSLFTextBox box = parent.createTextBox();
    box.setText(text);
    box.setAnchor(PLACE);
    return box;
  }

  private static HSLFTextRun secret(HSLFSlide slide) {
    return box(slide, "secret").getTextParagraphs().get(0).getTextRuns().get(0);
  }

  private static void panel(HSLFSlide slide) {
    HSLFAutoShape panel = slide.createAutoShape();
    panel.setShapeType(ShapeType.RECT);
    panel.setAnchor(PLACE);
    panel.setFillColor(Color.DARK_GRAY);
  }

  @Test
  void aBackgroundWithoutItsRecordIsDamage() throws IOException {
    byte[] file =
        ppt(
            slide -> {
              slide.setFollowMasterBackground(false);
              slide
                  .getPPDrawing()
                  .getDgContainer()
                  .removeChildRecord(slide.getBackground().getSpContainer());
            });
    assertThat(Readings.outcome("a.ppt", file)).isEqualTo("malformed");
  }

  @Test
  void judgesColoursAndSizes() throws IOException {
    assertSecret(ppt(slide -> secret(slide).setFontColor(Color.WHITE)), "low-contrast");
    assertSecret(ppt(slide -> secret(slide).setFontSize(1.0)), "tiny");
    assertSecret(
        ppt(
            slide -> {
              slide.setFollowMasterBackground(false);
              slide.getBackground().getFill().setForegroundColor(Color.DARK_GRAY);
              secret(slide).setFontColor(Color.WHITE);
            }),
        KEPT);
  }

  @Test
  void judgesShapesAgainstEachOther() throws IOException {
    assertSecret(
        ppt(
            slide -> {
              secret(slide);
              panel(slide);
            }),
        "covered");
    assertSecret(
        ppt(
            slide -> {
              panel(slide);
              secret(slide).setFontColor(Color.WHITE);
            }),
        KEPT);
  }

  @Test
  void removesWhatIsHiddenOrOffTheSlide() throws IOException {
    assertSecret(ppt(slide -> box(slide, "secret").moveTo(900, 100)), "off-page");
    assertSecret(
        ppt(
            slide ->
                box(slide, "secret")
                    .setEscherProperty(EscherPropertyTypes.GROUPSHAPE__FLAGS, 0x20002)),
        "hidden-shape");
    assertSecret(
        ppt(
            slide -> {
              secret(slide);
              slide.setHidden(true);
            }),
        "hidden-slide");
    assertSecret(
        ppt(
            slide -> {
              HSLFGroupShape group = slide.createGroup();
              group.setAnchor(new Rectangle(1000, 200, 300, 60));
              group.setInteriorAnchor(PLACE);
              box(group, "secret");
            }),
        "off-page");
  }

  @Test
  void readsTitlesBulletsAndTables() throws IOException {
    assertThat(
            outline(
                ppt(
                    slide -> {
                      HSLFTable table = slide.createTable(2, 2);
                      for (int i = 0; i < 4; i++) {
                        table.getCell(i / 2, i % 2).setText("c" + i);
                      }
                      table.moveTo(20, 400);
                      box(slide, "Point").getTextParagraphs().get(0).setBullet(true);
                      slide.addTitle().setText("Plan");
                    })))
        .isEqualTo("shown\n## Plan\n- Point\n|c0|c1|\n|c2|c3|\n");
  }

  @Test
  void rejectsAFileWithAPassword() throws IOException {
    byte[] file;
    try {
      file = ppt(slide -> Biff8EncryptionKey.setCurrentUserPassword("marigold"));
    } finally {
      Biff8EncryptionKey.setCurrentUserPassword(null);
    }
    assertFails(file, Failure.PASSWORD);
  }

  @Test
  void keepsTheMeaningOfScriptsAndStrikes() throws IOException {
    byte[] file =
        ppt(
            slide -> {
              HSLFTextBox box = box(slide, "H");
              box.appendText("2", false).setSuperscript(-25);
              HSLFTextRun struck = box.appendText("900", false);
              struck.setSuperscript(0);
              struck.setStrikethrough(true);
            });

    assertThat(Outcomes.written(file)).isEqualTo("shown\nH₂~~900~~");
  }
}
