package dev.lazaret.worker.slides;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContentWriter;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.ShapeStack;
import java.util.List;
import java.util.stream.Stream;

/**
 * A slide of any format.
 *
 * @param inherited the shapes of its master and layout, which lie under its own
 * @param asides its notes and comments
 */
record Slide(
    Box page,
    OfficeFill background,
    boolean hidden,
    List<OfficeShape> inherited,
    List<OfficeShape> own,
    List<OfficeContent> asides) {
  /** Writes the title, the other shapes in reading order, and any master text not yet written. */
  void write(int number, OfficeContentWriter writer) {
    Place place = Place.onSlide(number);
    HiddenReason hiding = HiddenReason.when(hidden, RemovalRule.HIDDEN_SLIDE, "a hidden slide");
    List<OfficeShape> shapes = Stream.concat(inherited.stream(), own.stream()).toList();
    var stack = new ShapeStack(page, shapes);
    for (int index : ReadingOrder.of(own)) {
      writer.write(
          List.of(OfficeContent.hidden(hiding, stack.content(inherited.size() + index))),
          background,
          place);
    }
    for (int index = 0; index < inherited.size() && !hidden; index++) {
      writer.writeOnce(stack.content(index), background, place);
    }
    writer.write(List.of(OfficeContent.hidden(hiding, asides)), background, place);
  }
}
