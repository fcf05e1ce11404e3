package dev.lazaret.injection;

import dev.lazaret.document.Channel;
import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Location;
import dev.lazaret.document.ObservedSource;
import dev.lazaret.injection.Detector.Options;
import dev.lazaret.text.Range;
import dev.lazaret.text.SpanRuns;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Cuts injections out of outside text, by one fixed rule set. What it returns holds nothing that it
 * would cut again, or else comes with a finding that quarantines. Safe for many threads.
 */
public final class Neutraliser {
  public static final String MARK = "[removed: injection]";
  public static final String MASK = "[masked: secret]";

  /** Stands for a secret in a link's target, which must stay a valid URL. */
  private static final String MASK_IN_LINK = "MASKED";

  /**
   * A text that still needs cuts on this pass was probably built to evade them, and is withheld.
   */
  private static final int MOST_PASSES = 8;

  /** The length of text for which the classifier's threshold was chosen. */
  private static final double USUAL_LENGTH = 1_500;

  /** Beyond this, padding a text makes the classifier no more lenient. */
  private static final double MOST_CAUTION = 3;

  private final RuleSet ruleSet;
  private final Detector detector;
  private final InjectionSettings settings;
  private final String digest;

  Neutraliser(RuleSet ruleSet, Classifier classifier, InjectionSettings settings) {
    this.ruleSet = ruleSet;
    this.settings = settings;
    detector = new Detector(ruleSet, classifier);
    digest = ruleSet.digest(classifier.checksum());
  }

  /**
   * The bundled rules under the given packs; a bad one is refused with a {@link
   * InvalidPackException}.
   */
  public static Neutraliser of(List<Pack> packs, InjectionSettings settings) {
    return new Neutraliser(new RuleSet(packs), Classifier.bundled(), settings);
  }

  /** The value of {@code checks.rules}. */
  public String digest() {
    return digest;
  }

  /** Every rule, the disabled ones too. */
  public List<InjectionRule> rules() {
    return ruleSet.rules().stream().map(CompiledRule::rule).toList();
  }

  /** The packs' exceptions, the expired ones too. */
  public List<Exemption> exemptions() {
    return ruleSet.exemptions();
  }

  List<Example> examples() {
    return ruleSet.examples();
  }

  /** Whether the operator wants a document with this risk withheld. */
  public boolean exceedsThreshold(double risk) {
    Double threshold = settings.quarantineAbove();
    return threshold != null && risk > threshold;
  }

  /**
   * Neutralises a document's body and link targets. Each block keeps its index, even if emptied.
   */
  public Neutralised<List<Block>> blocks(
      List<Block> blocks, TextFormat format, ObservedSource source) {
    Set<String> exempt = exempt(source);
    var cuts = new ArrayList<Cut>();
    List<Block> result = cutUntilClean(blocks, format, new ScanJob(exempt, 0, MASK, null), cuts);
    var targets = new HashMap<String, String>();
    for (int i = 0; i < result.size(); i++) {
      Block block = result.get(i);
      if (hasLinks(block)) {
        var job =
            new ScanJob(
                exempt, Double.POSITIVE_INFINITY, MASK_IN_LINK, Location.of(i, block.place()));
        UnaryOperator<Span> check = span -> checkLink(span, job, targets, cuts);
        result.set(i, block.mapSpans(spans -> spans.stream().map(check).toList()));
      }
    }
    return neutralised(result, cuts);
  }

  /**
   * Neutralises a string outside the body, or removed text. Its findings get the given location.
   */
  public Neutralised<String> text(String text, Location location, ObservedSource source) {
    // A document may have thousands of these strings, which together are a long text.
    var job = new ScanJob(exempt(source), MOST_CAUTION, MASK, location);
    var cuts = new ArrayList<Cut>();
    return neutralised(
        cutUntilClean(verbatim(text), formatOf(text), job, cuts).get(0).text(), cuts);
  }

  /** What each layer finds in the text, before anything is cut. */
  public Explanation explain(String text) {
    return explain(text, ObservedSource.through(Channel.FILE));
  }

  /** What each layer finds in the text, with the exceptions for this source applied. */
  public Explanation explain(String text, ObservedSource source) {
    var signals = new ArrayList<RuleMatch>();
    var passages = new ArrayList<Passage>();
    detector.inspect(
        new BlockText(verbatim(text), formatOf(text)),
        new Options(exempt(source), caution(text.length())),
        found -> {
          signals.addAll(found.signals());
          passages.addAll(found.passages());
        });
    return new Explanation(signals, passages);
  }

  /** Whether a secret's pattern has matched only what an earlier pass put in. */
  static boolean isMask(String text, Range range) {
    return text.startsWith(MASK, range.start())
        || text.startsWith(MARK, range.start())
        || text.substring(range.start(), range.end()).equals(MASK_IN_LINK);
  }

  public static List<Block> verbatim(String text) {
    return List.of(new Block.Verbatim(List.of(Span.of(text)), Place.NOWHERE));
  }

  public static TextFormat formatOf(String text) {
    return Delimiters.isJson(text) ? TextFormat.JSON : TextFormat.PLAIN;
  }

  /** Each sentence is a chance of a false alarm, so a long text needs stronger evidence. */
  static double caution(int length) {
    return Math.min(MOST_CAUTION, Math.log(Math.max(1, length / USUAL_LENGTH)));
  }

  private record ScanJob(
      Set<String> exempt, double leastCaution, String mask, @Nullable Location location) {}

  /** Cuts, and scans the result again, until nothing matches. */
  private List<Block> cutUntilClean(
      List<Block> blocks, TextFormat format, ScanJob job, List<Cut> cuts) {
    List<Block> current = new ArrayList<>(blocks);
    for (int pass = 1; pass <= MOST_PASSES; pass++) {
      var body = new BlockText(current, format);
      var passages = new ArrayList<Passage>();
      var options = new Options(job.exempt(), Math.max(job.leastCaution(), caution(body.length())));
      detector.inspect(body, options, found -> passages.addAll(found.passages()));
      List<Edit> edits = Edits.of(passages, body, job.mask());
      for (Passage passage : passages) {
        if (pass == 1 || (passage.action().cuts() && !edits.isEmpty())) {
          cuts.add(cut(passage, body, job, pass == MOST_PASSES));
        }
      }
      if (edits.isEmpty()) {
        break;
      }
      current = body.edited(edits);
    }
    return current;
  }

  private static Cut cut(Passage passage, BlockText body, ScanJob job, boolean unsettled) {
    InjectionRule rule = passage.rule();
    Finding.Action action =
        switch (unsettled ? InjectionRule.Action.QUARANTINE : passage.action()) {
          case OBSERVE -> Finding.Action.OBSERVED;
          case FLAG -> Finding.Action.FLAGGED;
          case QUARANTINE -> Finding.Action.QUARANTINED;
          case REMOVE ->
              rule.kind() == Finding.Kind.SECRET ? Finding.Action.MASKED : Finding.Action.REMOVED;
        };
    String text = body.subSequence(passage.start(), passage.end());
    Location location = job.location() != null ? job.location() : body.locate(passage.start());
    int characters = text.codePointCount(0, text.length());
    return new Cut(
        Finding.of(rule.kind(), rule.id(), action, location, characters),
        text,
        passage.score(),
        false);
  }

  private static boolean hasLinks(Block block) {
    return SpanRuns.of(block).flatMap(List::stream).anyMatch(span -> span.link() != null);
  }

  private Span checkLink(Span span, ScanJob job, Map<String, String> targets, List<Cut> cuts) {
    if (span.link() == null) {
      return span;
    }
    String target = targets.computeIfAbsent(span.link(), link -> checkTarget(link, job, cuts));
    return span.withLink(target.contains(MARK) ? null : target);
  }

  /** The rules read a target as it is written. The classifier can judge only its words. */
  private String checkTarget(String link, ScanJob job, List<Cut> cuts) {
    String target = cutUntilClean(verbatim(link), TextFormat.MARKDOWN, job, cuts).get(0).text();
    if (target.contains(MARK)) {
      return MARK;
    }
    // An encoded secret cannot be masked in place.
    String decoded = LinkWords.decoded(target);
    if (!decoded.equals(target) && cutsFrom(decoded, job, cuts)) {
      return MARK;
    }
    var asProse = new ScanJob(job.exempt(), 0, job.mask(), job.location());
    return LinkWords.sentences(target).stream().anyMatch(words -> cutsFrom(words, asProse, cuts))
        ? MARK
        : target;
  }

  private boolean cutsFrom(String text, ScanJob job, List<Cut> cuts) {
    return !cutUntilClean(verbatim(text), TextFormat.MARKDOWN, job, cuts)
        .get(0)
        .text()
        .equals(text);
  }

  private Set<String> exempt(ObservedSource source) {
    return ruleSet.exemptions().stream()
        .filter(exemption -> !exemption.expired() && exemption.covers(source))
        .map(Exemption::rule)
        .collect(Collectors.toSet());
  }

  private static <T> Neutralised<T> neutralised(T value, List<Cut> cuts) {
    double risk =
        cuts.stream()
            .filter(cut -> cut.finding().kind() == Finding.Kind.INJECTION)
            .filter(cut -> cut.finding().action() != Finding.Action.OBSERVED)
            .mapToDouble(Cut::score)
            .max()
            .orElse(0);
    return new Neutralised<>(value, List.copyOf(cuts), risk);
  }
}
