package dev.lazaret.document;

import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what was found into the short list that an agent gets. */
public final class Findings {
  /** A few findings of one rule keep their own places; more, such as a hidden menu, become one. */
  private static final int MAX_APART = 3;

  private record Key(
      Finding.Kind kind, String rule, Finding.Action action, @Nullable String field) {}

  private Findings() {}

  public static Finding of(Removal removal) {
    Location location = Location.of(removal.block(), removal.place());
    int characters = removal.text().codePointCount(0, removal.text().length());
    String rule = removal.rule().code();
    return switch (removal.rule().family()) {
      case HIDDEN ->
          Finding.of(
              Finding.Kind.HIDDEN_TEXT,
              rule,
              removal.rule() == RemovalRule.HIDDEN_IN_SOME_CLIENTS
                  ? Finding.Action.FLAGGED
                  : Finding.Action.REMOVED,
              location,
              characters);
      case ACTIVE ->
          Finding.of(
              Finding.Kind.ACTIVE_CONTENT, rule, Finding.Action.REMOVED, location, characters);
      case UNREAD ->
          Finding.of(Finding.Kind.UNREAD, rule, Finding.Action.FLAGGED, location, characters)
              .withMessage(unread(removal));
    };
  }

  private static String unread(Removal removal) {
    return switch (removal.rule()) {
      case NEEDS_JAVASCRIPT ->
          "The page builds its content with scripts that could not be loaded. Allow their host, or look for a static or printable version.";
      case NO_OCR ->
          "A scan or an image was not read. Install Tesseract and leave OCR on to read it.";
      case OCR_TIMEOUT ->
          "The time for scans and pictures ran out. Split the file, or raise limits.time.";
      case UNREAD_PICTURE ->
          "A picture holds text that was not read. A person can open the original. For another script, install Tesseract's language.";
      case UNDECODABLE_TEXT ->
          "Some text has no usable character codes. Ask the sender for another copy.";
      case INTERNAL_ERROR ->
          "Lazaret failed on a part, which was not read. The log shows where; please report it. A person can open the original.";
      case UNSUPPORTED_PART ->
          "A part is of a kind that Lazaret does not read. A person can open the original.";
      default ->
          "A part is damaged or past a limit, and was not read. A person can open the original.";
    };
  }

  /** Groups by rule, and leaves out what rules on trial observed. */
  public static List<Finding> grouped(List<Finding> findings) {
    Map<Key, List<Finding>> groups = new LinkedHashMap<>();
    for (Finding finding : findings) {
      if (finding.action() != Finding.Action.OBSERVED) {
        var key = new Key(finding.kind(), finding.rule(), finding.action(), finding.field());
        groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(finding);
      }
    }
    return groups.values().stream()
        .flatMap(group -> (group.size() > MAX_APART ? List.of(merged(group)) : group).stream())
        .toList();
  }

  private static Finding merged(List<Finding> group) {
    Finding first = group.get(0);
    return new Finding(
        first.kind(),
        first.rule(),
        first.action(),
        first.location(),
        group.stream().mapToInt(Finding::count).sum(),
        group.stream().mapToInt(Finding::characters).sum(),
        first.field(),
        first.message());
  }
}
