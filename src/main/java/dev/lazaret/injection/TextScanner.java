package dev.lazaret.injection;

import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Finding.Action;
import dev.lazaret.document.Finding.Kind;
import dev.lazaret.document.Verdict;
import dev.lazaret.unicode.InvisibleCharacters;
import dev.lazaret.wire.RemovalRule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Supplier;

/** Scans plain text, which needs no sandbox. Scanning its result again changes nothing. */
public final class TextScanner {
  private final Supplier<Neutraliser> rules;

  public TextScanner(Supplier<Neutraliser> rules) {
    this.rules = rules;
  }

  public ScanResult scan(String text) {
    Neutraliser neutraliser = rules.get();
    var invisible = new ArrayList<String>();
    String visible = InvisibleCharacters.strip(text, invisible::add);
    Neutralised<String> result = neutraliser.alone(visible);
    var cuts = new ArrayList<>(result.cuts());
    var findings = new ArrayList<Finding>();
    double risk = result.risk();
    if (!invisible.isEmpty()) {
      int characters =
          text.codePointCount(0, text.length()) - visible.codePointCount(0, visible.length());
      findings.add(
          Finding.of(
              Kind.HIDDEN_TEXT,
              RemovalRule.INVISIBLE_CHARACTERS.code(),
              Action.REMOVED,
              null,
              characters));
      Neutralised<String> hidden = neutraliser.alone(String.join("\n", invisible));
      hidden.cuts().forEach(cut -> cuts.add(new Cut(cut.finding(), cut.text(), cut.score(), true)));
      risk = Math.max(risk, hidden.risk());
    }
    findings.addAll(grouped(cuts));
    Verdict verdict =
        neutraliser.exceedsThreshold(risk) ? Verdict.QUARANTINED : verdictOf(findings);
    return new ScanResult(
        "external",
        verdict,
        verdict.withheld() ? "" : result.value(),
        List.copyOf(findings),
        neutraliser.digest(),
        List.copyOf(cuts));
  }

  private static Verdict verdictOf(List<Finding> findings) {
    if (findings.stream().anyMatch(finding -> finding.action() == Action.QUARANTINED)) {
      return Verdict.QUARANTINED;
    }
    if (findings.stream().anyMatch(finding -> finding.kind() == Kind.INJECTION)) {
      return Verdict.FLAGGED;
    }
    return findings.isEmpty() ? Verdict.CLEAN : Verdict.SANITIZED;
  }

  /** One finding for each rule and action. */
  private static List<Finding> grouped(List<Cut> cuts) {
    var groups = new LinkedHashMap<String, Finding>();
    for (Cut cut : cuts) {
      Finding one = cut.finding();
      if (one.action() != Action.OBSERVED) {
        groups.merge(
            one.rule() + " " + one.action(),
            one,
            (sum, next) ->
                new Finding(
                    sum.kind(),
                    sum.rule(),
                    sum.action(),
                    sum.location(),
                    sum.count() + 1,
                    sum.characters() + next.characters(),
                    null,
                    null));
      }
    }
    return List.copyOf(groups.values());
  }
}
