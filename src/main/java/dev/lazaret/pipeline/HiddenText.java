package dev.lazaret.pipeline;

import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Location;
import dev.lazaret.document.Seen;
import dev.lazaret.injection.Neutralised;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.unicode.InvisibleCharacters;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import java.util.ArrayList;
import java.util.List;

/** Scans text that is already gone: an injection there still tells on its sender. */
public final class HiddenText {
  private HiddenText() {}

  public static Neutralised<List<Removal>> scan(
      List<Removal> removals, Neutraliser rules, Seen seen) {
    List<Cut> cuts = new ArrayList<>();
    double risk = 0;
    for (Removal removal : removals) {
      if (removal.rule().family() == RemovalRule.Family.HIDDEN) {
        var spelled = new StringBuilder();
        String text =
            InvisibleCharacters.strip(
                removal.text(), payload -> spelled.append('\n').append(payload));
        Neutralised<String> result =
            rules.text(text + spelled, Location.of(removal.block(), removal.place()), seen);
        risk = Math.max(risk, result.risk());
        result.cuts().stream()
            .filter(cut -> cut.finding().kind() == Finding.Kind.INJECTION)
            .forEach(cut -> cuts.add(new Cut(cut.finding(), cut.text(), cut.score(), true)));
      }
    }
    return new Neutralised<>(removals, cuts, risk);
  }
}
