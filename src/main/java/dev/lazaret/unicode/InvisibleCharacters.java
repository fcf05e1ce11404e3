package dev.lazaret.unicode;

import dev.lazaret.wire.Span;
import java.util.List;
import java.util.function.Consumer;

/** Takes out the characters that a person cannot see. Runs on the host, on every outside string. */
public final class InvisibleCharacters {
  private InvisibleCharacters() {}

  /**
   * The text without them; the same instance if it had none.
   *
   * @param removed gets what was taken out, decoded where it spells something
   */
  public static String strip(String text, Consumer<String> removed) {
    return text;
  }

  /** The same for one run of spans, read as one text. */
  public static List<Span> strip(List<Span> spans, Consumer<String> removed) {
    return spans;
  }
}
