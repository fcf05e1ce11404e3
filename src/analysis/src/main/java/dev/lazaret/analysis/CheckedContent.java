package dev.lazaret.analysis;

import dev.lazaret.document.Mail;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.StructuredValue;
import dev.lazaret.wire.TextFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an agent would get of a file, as the steps so far have left it.
 *
 * @param reading the worker's reply, which stays unchanged for the evidence
 */
public record CheckedContent(
    Reply.Reading reading,
    List<Block> blocks,
    @Nullable String title,
    List<StructuredValue> values,
    @Nullable Mail mail) {

  /** The content of a file that has not been read. */
  static final CheckedContent NONE =
      new CheckedContent(
          Reply.Reading.of(Format.TEXT, TextFormat.PLAIN, List.of()),
          List.of(),
          null,
          List.of(),
          null);

  CheckedContent with(List<Block> changed, @Nullable Mail headers) {
    return new CheckedContent(reading, changed, title, values, headers);
  }
}
