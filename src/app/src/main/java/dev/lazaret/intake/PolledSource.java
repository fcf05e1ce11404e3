package dev.lazaret.intake;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Document;
import dev.lazaret.document.Reason;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A place that is polled for documents. One thread at a time uses it and its items. */
public interface PolledSource {
  /** One document that waits. It is offered in every round until it is settled. */
  interface Item {
    /** The same in every round. */
    String id();

    /** Its bytes, under a key that a repeat has too; empty if it has gone or changed. */
    Optional<Arrival> take();

    /** What is recorded in its place when it cannot be had. */
    Arrival refused(Reason why);

    /** Marks it as done, once its document is recorded. */
    void settle(Document document);
  }

  /**
   * What waits now, oldest first.
   *
   * @param partial told of a part that cannot be listed, such as one label
   */
  List<Item> waiting(Consumer<SourceException> partial);

  /** Lets go of any connection. The next round opens it again. */
  void rest();
}
