package dev.lazaret.console;

import dev.lazaret.wire.Coded;

/**
 * The messages that a page shows after a change. An address carries only a message's code, so a
 * link cannot put its own words on the page.
 */
enum SuccessMessage implements Coded {
  DECIDED("Your decision is recorded."),
  APPROVED("Approved. The call runs once, when the agent repeats it."),
  DENIED("Denied. The task cannot make that call."),
  RELEASED("Released. Agents get the new revision from now on."),
  FALSE_ALARM("Marked as a false alarm. Operators now have the passage as a regression example."),
  CONFIRMED("Confirmed. Operators now have the passage as a regression example."),
  REPROCESSED("Read again with today's rules. This is the new revision."),
  HELD("The evidence is held: it will not expire or be purged."),
  HOLD_LIFTED("The hold is lifted."),
  PUBLISHED(
      "Published. New documents are read with these rules; stored ones keep their verdict until they are reprocessed."),
  ROLLED_BACK("Rolled back. The earlier text is in force as a new version."),
  EXAMPLE_REMOVED("The example is removed.");

  private final String words;

  SuccessMessage(String words) {
    this.words = words;
  }

  String words() {
    return words;
  }
}
