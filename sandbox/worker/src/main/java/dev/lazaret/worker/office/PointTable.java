package dev.lazaret.worker.office;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.OfficeContent.TableCell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A scatter or bubble chart as a row for each point, since each series has x values of its own. */
public final class PointTable {
  private static final int MAX_POINTS = 100_000;

  /** A series, whose values are keyed by the point's index. Only bubbles have sizes. */
  public record Series(
      OfficeContent name,
      Map<Integer, String> x,
      Map<Integer, String> y,
      Map<Integer, String> sizes) {}

  private PointTable() {}

  public static OfficeContent of(List<Series> series) {
    if (series.stream().mapToLong(each -> each.y().size()).sum() > MAX_POINTS) {
      return new OfficeContent.Omitted(
          RemovalRule.UNSUPPORTED_PART, "", "a chart with too many points");
    }
    int values = series.stream().allMatch(each -> each.sizes().isEmpty()) ? 2 : 3;
    var rows = new ArrayList<List<TableCell>>();
    rows.add(row(OfficeContent.paragraph(""), Stream.of("x", "y", "size").limit(values)));
    for (Series each : series) {
      OfficeContent name = each.name();
      for (int index : new TreeSet<>(each.y().keySet())) {
        // Without x values, a chart numbers its points from 1.
        String x =
            each.x().isEmpty() ? String.valueOf(index + 1L) : each.x().getOrDefault(index, "");
        rows.add(
            row(
                name,
                Stream.of(x, each.y().getOrDefault(index, ""), each.sizes().getOrDefault(index, ""))
                    .limit(values)));
        // A name that is not drawn is reported once.
        if (name instanceof OfficeContent.Group label && label.hiding() != null) {
          name = OfficeContent.paragraph("");
        }
      }
    }
    return new OfficeContent.Table(rows, true);
  }

  private static List<TableCell> row(OfficeContent name, Stream<String> values) {
    return Stream.concat(Stream.of(name), values.map(OfficeContent::paragraph))
        .map(content -> new TableCell(content, 1, 1))
        .toList();
  }
}
