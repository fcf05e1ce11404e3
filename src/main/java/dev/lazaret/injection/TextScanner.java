package dev.lazaret.injection;

import dev.lazaret.document.Cut;
import dev.lazaret.document.Document;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Finding.Action;
import dev.lazaret.document.Finding.Kind;
import dev.lazaret.document.Findings;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;
import dev.lazaret.document.VerdictTable;
import dev.lazaret.unicode.InvisibleCharacters;
import dev.lazaret.wire.RemovalRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scans plain text, which needs no sandbox. Scanning its result again changes nothing. */
public final class TextScanner {
  private final Supplier<Neutraliser> rules;
  private final VerdictTable verdicts;

  public TextScanner(Supplier<Neutraliser> rules, VerdictTable verdicts) {
    this.rules = rules;
    this.verdicts = verdicts;
  }

  public TextScanner(Supplier<Neutraliser> rules) {
    this(rules, VerdictTable.DEFAULT);
  }

  public ScanResult scan(String text) {
    Neutraliser neutraliser = rules.get();
    var invisible = new ArrayList<String>();
    String visible = InvisibleCharacters.strip(text, invisible::add);
    Neutralised<String> result = neutraliser.alone(visible);
    var cuts = new ArrayList<>(result.cuts());
    var found = new ArrayList<Finding>();
    double risk = result.risk();
    if (!invisible.isEmpty()) {
      int characters =
          text.codePointCount(0, text.length()) - visible.codePointCount(0, visible.length());
      String rule = RemovalRule.INVISIBLE_CHARACTERS.code();
      found.add(Finding.of(Kind.HIDDEN_TEXT, rule, Action.REMOVED, null, characters));
      Neutralised<String> hidden = neutraliser.alone(String.join("\n", invisible));
      hidden.cuts().forEach(cut -> cuts.add(new Cut(cut.finding(), cut.text(), cut.score(), true)));
      risk = Math.max(risk, hidden.risk());
    }
    cuts.forEach(cut -> found.add(cut.finding()));
    List<Finding> findings = Findings.grouped(found);
    Reason reason = reasonToWithhold(findings, neutraliser.exceedsThreshold(risk));
    return new ScanResult(
        Document.EXTERNAL,
        reason != null ? Verdict.QUARANTINED : verdictOf(findings),
        reason,
        reason != null ? "" : result.value(),
        findings,
        neutraliser.digest(),
        List.copyOf(cuts));
  }

  private @Nullable Reason reasonToWithhold(List<Finding> findings, boolean tooRisky) {
    String remedy = " `lazaret rules explain` shows what matched.";
    if (findings.stream().anyMatch(finding -> finding.action() == Action.QUARANTINED)) {
      return new Reason("rule", "A rule that the operator set to quarantine matched." + remedy);
    }
    if (tooRisky) {
      return new Reason("risk", "The injection risk is above the operator's threshold." + remedy);
    }
    return findings.stream()
        .map(finding -> finding.kind().code())
        .filter(verdicts.withhold()::contains)
        .findFirst()
        .map(
            kind ->
                new Reason("policy", "The operator withholds texts with: " + kind + "." + remedy))
        .orElse(null);
  }

  private static Verdict verdictOf(List<Finding> findings) {
    return findings.stream()
        .map(finding -> VerdictTable.forKind(finding.kind()))
        .max(Comparator.naturalOrder())
        .orElse(Verdict.CLEAN);
  }
}
