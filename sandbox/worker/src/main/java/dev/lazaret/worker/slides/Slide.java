package dev.lazaret.worker.slides;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.Fill;
import dev.lazaret.worker.office.Flow;
import dev.lazaret.worker.office.FlowWriter;
import dev.lazaret.worker.office.Hiding;
import dev.lazaret.worker.office.Scene;
import dev.lazaret.worker.office.Shape;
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
    Fill background,
    boolean hidden,
    List<Shape> inherited,
    List<Shape> own,
    List<Flow> asides) {
  /**
   * Writes the title, the other shapes in reading order, and whatever is new of the master's text.
   */
  void write(int number, FlowWriter writer) {
    Place place = Place.onSlide(number);
    Hiding hiding = Hiding.when(hidden, RemovalRule.HIDDEN_SLIDE, "a hidden slide");
    List<Shape> shapes = Stream.concat(inherited.stream(), own.stream()).toList();
    var scene = new Scene(page, shapes);
    for (int index : ReadingOrder.of(own)) {
      writer.write(
          List.of(Flow.hidden(hiding, scene.content(inherited.size() + index))), background, place);
    }
    for (int index = 0; index < inherited.size() && !hidden; index++) {
      writer.writeOnce(scene.content(index), background, place);
    }
    writer.write(List.of(Flow.hidden(hiding, asides)), background, place);
  }
}
