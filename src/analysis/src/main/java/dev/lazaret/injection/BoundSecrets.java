package dev.lazaret.injection;

import dev.lazaret.document.Finding;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Masks the credentials that we sent to a host, which a portal can echo. They are found wherever
 * spans, lines, cells or blocks divide them, and with any of their characters percent-encoded.
 */
public final class BoundSecrets {
  private static final String MASK = "[removed: secret]";

  private final Pattern pattern;
  private final Consumer<Finding> found;

  /** There must be at least one secret. */
  public BoundSecrets(List<String> secrets, Consumer<Finding> found) {
    this.found = found;
    pattern =
        Pattern.compile(
            secrets.stream()
                .filter(secret -> !secret.isBlank())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(BoundSecrets::anySpelling)
                .collect(Collectors.joining("|", "(?!)|", "")));
  }

  private static String anySpelling(String secret) {
    return secret
        .codePoints()
        .filter(point -> !Character.isWhitespace(point))
        .mapToObj(point -> "(?:\\x{%1$x}|(?i:%%%1$02x))".formatted(point))
        .collect(Collectors.joining("[\\s\\p{Z}]*+"));
  }

  public String maskedIn(String text) {
    return maskedIn(Neutraliser.verbatim(text)).get(0).text();
  }

  public List<Block> maskedIn(List<Block> blocks) {
    var body = new BlockText(blocks, TextFormat.MARKDOWN);
    List<Edit> edits = new ArrayList<>();
    for (Matcher secret = pattern.matcher(body); secret.find(); ) {
      edits.add(new Edit(secret.start(), secret.end(), MASK));
      found.accept(
          Finding.of(
              Finding.Kind.SECRET,
              "secret.bound-credential",
              Finding.Action.MASKED,
              null,
              secret.end() - secret.start()));
    }
    return body.edited(edits);
  }
}
