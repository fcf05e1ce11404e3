package dev.lazaret.worker.word;

import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.ListCounters;
import dev.lazaret.worker.office.OfficeContent.Paragraph;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.poi.hwpf.HWPFDocument;
import org.apache.poi.hwpf.model.ListFormatOverrideLevel;
import org.apache.poi.hwpf.model.ListLevel;
import org.apache.poi.hwpf.model.ListTables;
import org.jspecify.annotations.Nullable;

/** Counts the list items and numbered headings of a Word 97 file, and writes their labels. */
final class DocNumbering {
  private static final int LEVELS = 9;

  /** The first number in each of the first formats. */
  private static final List<String> FORMATS = List.of("1", "I", "i", "A", "a");

  private static final int NO_NUMBER = 255;

  private final HWPFDocument word;
  private final DocStyles styles;
  private final Map<Integer, Optional<List<ListFormatOverrideLevel>>> overrides = new HashMap<>();
  private final Map<Integer, ListCounters> counters = new HashMap<>();
  private final Set<List<Integer>> restarted = new HashSet<>();

  DocNumbering(HWPFDocument word, DocStyles styles) {
    this.word = word;
    this.styles = styles;
  }

  Paragraph labelled(Paragraph text, DocStory.Item item, Sprms mark) {
    int list = Math.abs(item.sprms().number(Sprm.LIST, 0));
    int depth = Math.min(LEVELS - 1, item.sprms().number(Sprm.LIST_LEVEL, 0));
    ListLevel level = list == 0 || overrides(list).isEmpty() ? null : level(list, depth);
    if (level == null) {
      return text;
    }
    ListCounters numbers =
        counters.computeIfAbsent(
            word.getListTables().getLfo(list).getLsid(), key -> new ListCounters());
    ListFormatOverrideLevel override = override(list, depth);
    boolean restarts =
        override != null && override.isStartAt() && restarted.add(List.of(list, depth));
    if (restarts) {
      numbers.restartFrom(depth);
    }
    numbers.next(
        depth,
        override != null && restarts && !override.isFormatting()
            ? override.getIStartAt()
            : level.getStartAt());
    var label = new StringBuilder();
    // The characters 0 to 8 stand for the numbers of those levels.
    Objects.requireNonNullElse(level.getNumberText(), "")
        .chars()
        .limit(255)
        .forEach(
            character -> {
              ListLevel named = character < LEVELS ? level(list, character) : null;
              if (named == null) {
                label.append((char) character);
              } else if (named.getNumberFormat() != NO_NUMBER) {
                int format = named.getNumberFormat() & 0xff;
                label.append(
                    ListCounters.spell(
                        numbers.current(character, named.getStartAt()),
                        format < FORMATS.size() && !level.isLegalNumbering()
                            ? FORMATS.get(format)
                            : "1"));
              }
            });
    FormattedRun look = styles.look(Sprms.parse(level.getGrpprlChpx(), 0).over(mark), item.style());
    return label.isEmpty()
        ? text
        : ListCounters.labelled(text, depth, look.withText(label.toString()));
  }

  /** Returns a list's overrides; absent if the file has no such list. */
  private Optional<List<ListFormatOverrideLevel>> overrides(int list) {
    return overrides.computeIfAbsent(
        list,
        key -> {
          try {
            return Optional.ofNullable(word.getListTables())
                .map(tables -> tables.getLfoData(list))
                .map(data -> List.of(data.getRgLfoLvl()));
          } catch (NoSuchElementException e) {
            return Optional.empty();
          }
        });
  }

  private @Nullable ListFormatOverrideLevel override(int list, int depth) {
    return overrides(list).orElseThrow().stream()
        .filter(each -> each.getLevelNum() == depth)
        .findFirst()
        .orElse(null);
  }

  private @Nullable ListLevel level(int list, int depth) {
    ListFormatOverrideLevel override = override(list, depth);
    ListTables tables = word.getListTables();
    return override != null && override.isFormatting()
        ? override.getLevel()
        : tables.getLevel(tables.getLfo(list).getLsid(), depth);
  }
}
