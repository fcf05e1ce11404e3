package dev.lazaret.sender;

import dev.lazaret.document.Location;
import dev.lazaret.text.SpanRuns;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds links whose text names another host than their target. */
final class MisleadingLinks {
  /** Only the start of a link's text is examined, since a long text is prose and not an address. */
  private static final int LONGEST_TEXT = 300;

  private static final Pattern TARGET =
      Pattern.compile("(?i)https?://(?:[^/?#\\\\]*@)?([^/?#:\\\\]+)|mailto:[^@?]*@([^?,]+)");
  private static final Pattern NAMED =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}./-])(https?://|www\\.|[\\p{L}\\p{N}._+-]+@)?"
              + "((?:[\\p{L}\\p{N}-]+\\.)+\\p{L}[\\p{L}\\p{N}-]+)");

  /** Top-level domains that more often end a file's name. */
  private static final Set<String> FILE_ENDINGS =
      Set.of("zip", "mov", "md", "py", "sh", "rs", "java", "ps");

  private MisleadingLinks() {}

  static List<Location> in(List<Block> blocks) {
    var found = new ArrayList<Location>();
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      Location location = Location.of(i, block.place());
      SpanRuns.of(block).forEach(spans -> check(spans, location, found));
    }
    return found;
  }

  private static void check(List<Span> spans, Location location, List<Location> found) {
    int start = 0;
    while (start < spans.size()) {
      String link = spans.get(start).link();
      int end = start + 1;
      while (link != null && end < spans.size() && link.equals(spans.get(end).link())) {
        end++;
      }
      if (link != null) {
        // Some filters rewrite the text too, where it was the address itself.
        String text = RewrittenLinks.original(Span.join(spans.subList(start, end)).strip());
        if (misleads(text, RewrittenLinks.original(link))) {
          found.add(location);
        }
      }
      start = end;
    }
  }

  private static boolean misleads(String text, String link) {
    Matcher target = TARGET.matcher(link);
    Matcher named =
        NAMED.matcher(
            text.substring(0, Math.min(text.length(), LONGEST_TEXT)).toLowerCase(Locale.ROOT));
    if (!target.lookingAt() || !named.find()) {
      return false;
    }
    String host = Domains.ofAddress(target.group(target.group(1) == null ? 2 : 1));
    String shown = Domains.ofAddress(named.group(2));
    String prefix = named.group(1);
    if (Domains.related(shown, host)
        || (prefix != null && prefix.endsWith("@") && target.group(1) != null)) {
      return false;
    }
    return prefix != null
        || (!FILE_ENDINGS.contains(shown.substring(shown.lastIndexOf('.') + 1))
            && Domains.isHostName(shown));
  }
}
