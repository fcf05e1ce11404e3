package dev.lazaret.policy;

import com.ibm.icu.text.CharsetDetector;
import dev.lazaret.error.UsageException;
import dev.lazaret.payment.Iban;
import dev.lazaret.payment.Supplier;
import dev.lazaret.text.Folding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.IDN;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads the operator's suppliers from a CSV file as a spreadsheet saves it. */
public final class SupplierCsv {
  private static final Pattern ADDRESS =
      Pattern.compile("[^\\s<>,;|:\"()]+@[\\p{L}\\p{N}-]+(?:\\.[\\p{L}\\p{N}-]+)+");
  private static final Pattern DOMAIN =
      Pattern.compile("[\\p{L}\\p{N}-]{1,63}(?:\\.[\\p{L}\\p{N}-]{1,63})+");
  private static final Pattern NO_VALUE = Pattern.compile("(?i)-*|#?n/?a|null|none");

  /** A column, by the letters of its heading. */
  private enum Column {
    ID(
        "(supplier|vendor|creditor)?(id|no|nr|number|code)|(lieferanten|kreditoren|leveranciers?)(id|nr|nummer)"),
    NAME("(supplier|vendor|company)?(name)?|firma|lieferant|nom|nombre|nome|naam"),
    ADDRESSES(
        "(supplier|vendor|contact|sender)?(e?mails?(address|addresses|adresse|adressen)?|address|addresses)"),
    DOMAINS("(supplier|vendor|e?mail|sender)?(domains?|domaines?|dominios?|domein|domeinen)"),
    IBANS("(supplier|vendor|bank)?ibans?(no|nr|number|nummer)?"),
    OTHER(".*");

    private final Pattern heading;

    Column(String heading) {
      this.heading = Pattern.compile(heading);
    }

    static Column of(String heading) {
      String letters = Folding.compact(heading).replaceAll("[0-9]+$", "");
      return Stream.of(values())
          .filter(column -> !letters.isEmpty() && column.heading.matcher(letters).matches())
          .findFirst()
          .orElse(OTHER);
    }
  }

  private record Row(long line, List<String> cells) {}

  private final Path file;
  private final List<Column> columns;
  private final Map<String, Supplier> suppliers = new LinkedHashMap<>();

  private SupplierCsv(Path file, List<Column> columns) {
    this.file = file;
    this.columns = columns;
  }

  /** The suppliers in the order of their first rows. Rows with the same id are merged. */
  public static List<Supplier> read(Path file) {
    String text = text(file);
    for (char separator : new char[] {',', ';', '\t', '|'}) {
      List<Row> rows = rows(file, text, separator);
      for (int i = 0; i < rows.size(); i++) {
        List<Column> columns = rows.get(i).cells().stream().map(Column::of).toList();
        if (columns.contains(Column.ID)
            && columns.stream().anyMatch(one -> one != Column.ID && one != Column.OTHER)) {
          return new SupplierCsv(file, new ArrayList<>(columns))
              .read(rows.get(i), rows.subList(i + 1, rows.size()));
        }
      }
    }
    throw new UsageException(
        file
            + " has no header row. Name a column 'id', and others 'name', 'addresses', 'domains' or 'ibans'.");
  }

  private List<Supplier> read(Row header, List<Row> rows) {
    if (columns.indexOf(Column.ID) != columns.lastIndexOf(Column.ID)) {
      throw fault(header, "two columns could hold the supplier's id. Rename one of them.");
    }
    for (int i = 0; i < columns.size(); i++) {
      int column = i;
      boolean postal =
          Folding.compact(header.cells().get(i)).matches("address(es)?[0-9]*")
              && rows.stream()
                  .noneMatch(
                      row -> column < row.cells().size() && row.cells().get(column).contains("@"));
      if (postal) {
        columns.set(i, Column.OTHER);
      }
    }
    for (Row row : rows) {
      if (row.cells().stream().skip(columns.size()).anyMatch(cell -> !cell.isEmpty())) {
        throw fault(
            row, "it has more cells than the header. Quote a cell that holds the separator.");
      }
      if (!row.cells().equals(header.cells())) {
        add(row);
      }
    }
    if (suppliers.isEmpty()) {
      throw fault(header, "no supplier follows the header. Check that the right sheet was saved.");
    }
    return List.copyOf(suppliers.values());
  }

  private void add(Row row) {
    List<String> addresses =
        cells(row, Column.ADDRESSES).flatMap(cell -> addresses(row, cell)).toList();
    List<String> domains = cells(row, Column.DOMAINS).flatMap(cell -> domains(row, cell)).toList();
    List<String> ibans = cells(row, Column.IBANS).flatMap(cell -> ibans(row, cell)).toList();
    String name =
        Normalizer.normalize(cells(row, Column.NAME).findFirst().orElse(""), Normalizer.Form.NFC)
            .replaceAll("[\\s\\p{Cc}]+", " ")
            .strip();
    String id = cells(row, Column.ID).findFirst().orElse("");
    if (name.isEmpty() && addresses.isEmpty() && domains.isEmpty() && ibans.isEmpty()) {
      // This is an empty row, or a note under the table.
      return;
    }
    if (id.isEmpty()) {
      throw fault(row, "it has no id. Repeat the id in each of a supplier's rows.");
    }
    if (id.matches("[0-9][.,][0-9]+E\\+[0-9]+")) {
      throw fault(row, "the spreadsheet rounded the id to " + id + ". Format the column as text.");
    }
    Supplier known =
        suppliers.getOrDefault(id, new Supplier(id, "", List.of(), List.of(), List.of()));
    if (!name.isEmpty()
        && !known.name().isEmpty()
        && !Folding.compact(name).equals(Folding.compact(known.name()))) {
      throw fault(
          row,
          "the id " + id + " already belongs to " + known.name() + ". Give each supplier its own.");
    }
    suppliers.put(
        id,
        new Supplier(
            id,
            known.name().isEmpty() ? name : known.name(),
            merged(known.addresses(), addresses),
            merged(known.domains(), domains),
            merged(known.ibans(), ibans)));
  }

  private Stream<String> cells(Row row, Column wanted) {
    var found = new ArrayList<String>();
    for (int i = 0; i < Math.min(columns.size(), row.cells().size()); i++) {
      if (columns.get(i) == wanted && !NO_VALUE.matcher(row.cells().get(i)).matches()) {
        found.add(row.cells().get(i));
      }
    }
    return found.stream();
  }

  private Stream<String> addresses(Row row, String cell) {
    List<String> found =
        ADDRESS.matcher(cell.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
    if (found.isEmpty() || found.size() != cell.chars().filter(c -> c == '@').count()) {
      throw fault(row, "'" + cell + "' is not a list of mail addresses such as sales@example.com.");
    }
    return found.stream()
        .map(
            one ->
                one.substring(0, one.lastIndexOf('@') + 1)
                    + ascii(row, one.substring(one.lastIndexOf('@') + 1)));
  }

  private Stream<String> domains(Row row, String cell) {
    return Stream.of(cell.toLowerCase(Locale.ROOT).split("[\\s,;|]+"))
        .filter(one -> !one.isEmpty())
        .map(one -> ascii(row, one.replaceAll("^(https?://)?(www\\.|@|\\*\\.)?|\\.?(/.*)?$", "")));
  }

  private String ascii(Row row, String domain) {
    String words = "'" + domain + "' is not a domain such as example.com.";
    if (!DOMAIN.matcher(domain).matches()) {
      throw fault(row, words);
    }
    try {
      return IDN.toASCII(domain);
    } catch (IllegalArgumentException e) {
      throw fault(row, words);
    }
  }

  private Stream<String> ibans(Row row, String cell) {
    List<String> found = Iban.findAll(Folding.fold(cell)).stream().map(Iban::number).toList();
    String expected = Folding.compact(cell).replace("iban", "");
    if (!found.stream().allMatch(Iban::isValid)
        || !String.join("", found).equalsIgnoreCase(expected)) {
      throw fault(
          row, "'" + cell + "' is not an IBAN with the right length and check digits. Correct it.");
    }
    return found.stream();
  }

  private UsageException fault(Row row, String cause) {
    return new UsageException(file + ", line " + row.line() + ": " + cause);
  }

  private static List<String> merged(List<String> known, List<String> added) {
    return Stream.concat(known.stream(), added.stream()).distinct().toList();
  }

  private static String text(Path file) {
    try {
      String text = new CharsetDetector().getString(Files.readAllBytes(file), null);
      return Objects.requireNonNullElse(text, "").replace("\uFEFF", "").replace('\u00A0', ' ');
    } catch (IOException e) {
      throw new UsageException("Cannot read " + file + ". Check its path and permissions.", e);
    }
  }

  private static List<Row> rows(Path file, String text, char separator) {
    CSVFormat format =
        CSVFormat.EXCEL
            .builder()
            .setDelimiter(separator)
            .setLenientEof(false)
            .setIgnoreSurroundingSpaces(separator != '\t')
            .get();
    var rows = new ArrayList<Row>();
    long line = 1;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (CSVRecord row : parser) {
        rows.add(new Row(line, row.stream().map(String::strip).toList()));
        line = parser.getCurrentLineNumber() + 1;
      }
    } catch (IOException | UncheckedIOException e) {
      throw new UsageException(file + ", line " + line + ": a quotation mark is never closed.", e);
    }
    return rows;
  }
}
