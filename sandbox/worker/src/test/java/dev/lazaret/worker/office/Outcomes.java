package dev.lazaret.worker.office;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Notation;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.main.DocumentReader;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Reads a test's file as the worker does. Its visible text says "shown", and the text in question
 * "secret".
 */
public final class Outcomes {
  public static final String KEPT = "kept";

  private Outcomes() {}

  public static Reply reply(byte[] file, Extra... included) {
    var options = new ReadOptions(Set.of(included), false, false, List.of());
    return DocumentReader.read(file, Readings.job("sample", options), PageResources.NONE);
  }

  public static Reply.Reading read(byte[] file, Extra... included) {
    Reply reply = reply(file, included);
    assertThat(reply).isInstanceOf(Reply.Reading.class);
    return (Reply.Reading) reply;
  }

  public static void assertFails(byte[] file, Failure failure) {
    assertThat(reply(file))
        .isInstanceOfSatisfying(
            Reply.Failed.class, failed -> assertThat(failed.failure()).isEqualTo(failure));
  }

  /**
   * Checks that "secret" is {@link #KEPT}, or else removed under that rule, and that "shown" stays.
   */
  public static void assertSecret(byte[] file, String outcome) {
    Reply.Reading reading = read(file);
    assertThat(Readings.text(reading)).contains("shown");
    if (outcome.equals(KEPT)) {
      assertThat(Readings.removals(reading)).isEmpty();
      assertThat(Readings.text(reading)).contains("secret");
    } else {
      assertThat(Readings.text(reading)).doesNotContain("secret");
      assertThat(Readings.removals(reading))
          .anyMatch(removal -> removal.startsWith(outcome + ": ") && removal.contains("secret"));
    }
  }

  /** Checks that "secret" is counted by default, and delivered when it is asked for. */
  public static void assertExtra(byte[] file, Extra kind) {
    assertSecret(file, kind.rule().code());
    assertThat(read(file, kind).blocks())
        .anyMatch(
            block ->
                block instanceof Block.Aside aside
                    && aside.kind() == kind
                    && aside.text().equals("secret"));
  }

  public static List<RemovalRule> rules(byte[] file) {
    return read(file).removals().stream().map(Removal::rule).toList();
  }

  /** The blocks, one a line, with marks for headings, list items, links and merged cells. */
  public static String outline(byte[] file) {
    return read(file).blocks().stream()
        .map(block -> outline(block) + "\n")
        .collect(Collectors.joining());
  }

  private static String outline(Block block) {
    if (block instanceof Block.Table table) {
      return table.rows().stream()
          .map(
              row ->
                  row.stream()
                      .map(
                          cell ->
                              linked(cell.spans())
                                  + (cell.columns() * cell.rows() > 1
                                      ? " {" + cell.columns() + "x" + cell.rows() + "}"
                                      : ""))
                      .collect(Collectors.joining("|", "|", "|")))
          .collect(Collectors.joining("\n"));
    }
    String text = linked(((Block.Prose) block).spans());
    if (block instanceof Block.ListItem item) {
      return "  ".repeat(item.depth())
          + (item.number() == null ? "- " : item.number() + ". ")
          + text;
    }
    return block instanceof Block.Heading heading ? "#".repeat(heading.level()) + " " + text : text;
  }

  private static String linked(List<Span> spans) {
    return spans.stream()
        .map(span -> span.link() == null ? span.text() : span.text() + " <" + span.link() + ">")
        .collect(Collectors.joining());
  }

  /** The text with its notation for raised, lowered and struck letters, a block a line. */
  public static String written(byte[] file) {
    return read(file).blocks().stream().map(Notation::written).collect(Collectors.joining("\n"));
  }

  /** What the reader says of each table's first row: "true", "false" or "null". */
  public static List<String> headed(byte[] file) {
    return read(file).blocks().stream()
        .filter(Block.Table.class::isInstance)
        .map(table -> String.valueOf(((Block.Table) table).headed()))
        .toList();
  }
}
