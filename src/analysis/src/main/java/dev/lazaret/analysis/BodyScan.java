package dev.lazaret.analysis;

import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import dev.lazaret.injection.Neutralised;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.text.OtherReadings;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.TextFormat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Scans a body's letters as they stand, and then what is left in each of its other readings. */
final class BodyScan {
  private BodyScan() {}

  static List<Block> neutralised(Analysis file, Neutraliser rules, Notes.Builder notes) {
    TextFormat format = file.content().reading().textFormat();
    var scanner = rules.bodyScanner(format, file.origin().seen());
    Neutralised<List<Block>> first = scanner.apply(file.content().blocks());
    List<Block> blocks = notes.take(first);
    Set<Finding> found = new HashSet<>();
    first.cuts().forEach(cut -> found.add(kindAndPlace(cut.finding())));
    first.notices().forEach(notice -> found.add(kindAndPlace(notice)));
    for (OtherReadings other : OtherReadings.values()) {
      List<Block> reading = other.of(blocks);
      if (!reading.equals(blocks)) {
        Neutralised<List<Block>> again = scanner.apply(reading);
        List<Cut> fresh =
            again.cuts().stream()
                .filter(cut -> found.add(kindAndPlace(cut.finding())) || takesText(cut))
                .toList();
        List<Finding> notices =
            again.notices().stream().filter(notice -> found.add(kindAndPlace(notice))).toList();
        blocks =
            notes.take(
                new Neutralised<>(
                    OtherReadings.withEdits(blocks, reading, again.value()),
                    fresh,
                    notices,
                    again.risk()));
      }
    }
    return blocks;
  }

  /** A passage that is only flagged stays in the text, and so is found in each reading. */
  private static Finding kindAndPlace(Finding finding) {
    return Finding.of(finding.kind(), finding.rule(), finding.action(), finding.location(), 0);
  }

  private static boolean takesText(Cut cut) {
    Finding.Action action = cut.finding().action();
    return action == Finding.Action.REMOVED || action == Finding.Action.MASKED;
  }
}
