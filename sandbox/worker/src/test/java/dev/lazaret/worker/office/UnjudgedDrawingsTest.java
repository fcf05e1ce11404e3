package dev.lazaret.worker.office;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.awt.Color;
import java.awt.Rectangle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.poi.hslf.usermodel.HSLFAutoShape;
import org.apache.poi.hslf.usermodel.HSLFSlide;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hslf.usermodel.HSLFTextBox;
import org.apache.poi.hssf.record.CommonObjectDataSubRecord;
import org.apache.poi.hssf.record.ObjRecord;
import org.apache.poi.hssf.usermodel.HSSFClientAnchor;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.sl.usermodel.ShapeType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drawings that we cannot judge show in the result. */
class UnjudgedDrawingsTest {
  @ParameterizedTest
  @CsvSource({"0, true", "400, false"})
  void anIrregularShapeOverTextMakesVisibilityPartial(int left, boolean partial)
      throws IOException {
    var file = new ByteArrayOutputStream();
    try (var show = new HSLFSlideShow()) {
      HSLFSlide slide = show.createSlide();
      HSLFTextBox text = slide.createTextBox();
      text.setText("Pay today");
      text.setAnchor(new Rectangle(100, 100, 150, 40));
      var cover = new HSLFAutoShape(ShapeType.OCTAGON);
      cover.setAnchor(new Rectangle(left, 0, 300, 300));
      cover.setFillColor(Color.BLUE);
      slide.addShape(cover);
      show.write(file);
    }
    Reply.Reading reading = Readings.file("a.ppt", file.toByteArray());
    assertThat(Readings.text(reading)).contains("Pay today");
    assertThat(reading.visibilityPartial()).isEqualTo(partial);
  }

  @Test
  void aChartInAnXlsIsReported() throws IOException {
    try (var book = new HSSFWorkbook()) {
      HSSFSheet sheet = book.createSheet("Prices");
      sheet.createRow(0).createCell(0).setCellValue("Flange");
      sheet
          .createDrawingPatriarch()
          .createSimpleShape(new HSSFClientAnchor(0, 0, 0, 0, (short) 2, 2, (short) 6, 9));
      for (var attached :
          sheet.getDrawingPatriarch().getBoundAggregate().getShapeToObjMapping().values()) {
        if (attached instanceof ObjRecord object) {
          ((CommonObjectDataSubRecord) object.getSubRecords().get(0))
              .setObjectType(CommonObjectDataSubRecord.OBJECT_TYPE_CHART);
        }
      }
      var file = new ByteArrayOutputStream();
      book.write(file);
      assertThat(Readings.removals(Readings.file("a.xls", file.toByteArray())))
          .containsExactly("embedded-object: ");
    }
  }
}
