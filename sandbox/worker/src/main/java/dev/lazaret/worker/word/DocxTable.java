package dev.lazaret.worker.word;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.TablePosition;
import dev.lazaret.worker.office.TextExtent;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table, with the shading and the formatting that its style gives each cell. */
final class DocxTable {
  /** The bits of {@code w:tblLook}, for files that do not spell its attributes out. */
  private static final Map<String, Integer> LOOK_BITS =
      Map.of(
          "firstRow",
          0x20,
          "lastRow",
          0x40,
          "firstColumn",
          0x80,
          "lastColumn",
          0x100,
          "noHBand",
          0x200,
          "noVBand",
          0x400);

  private final DocxStory story;
  private final Xml table;
  private final List<Xml> styles;
  private final List<Xml> properties = new ArrayList<>();
  private final Set<String> look = new HashSet<>();

  DocxTable(DocxStory story, Xml table) {
    this.story = story;
    this.table = table;
    styles = story.document.styles.chain(table.at("w:tblPr", "w:tblStyle").val(), "table");
    properties.add(table.child("w:tblPr"));
    properties.addAll(DocxStyles.properties(styles, "w:tblPr"));
    Xml options = Xml.inherited(properties, "w:tblLook");
    int bits =
        options.val().matches("\\p{XDigit}{1,4}")
            ? Integer.parseInt(options.val(), 16)
            : options.exists() ? 0 : 0x4a0;
    LOOK_BITS.forEach(
        (name, bit) -> {
          if (options.flag(name, (bits & bit) != 0)) {
            look.add(name.replace("Column", "Col"));
          }
        });
  }

  OfficeContent read() {
    var grid = new MergedCellGrid();
    List<Xml> rows = unwrapped(table, "w:tr");
    for (int row = 0; row < rows.size(); row++) {
      grid.startRow();
      Xml rowProperties = rows.get(row).child("w:trPr");
      int skipped = rowProperties.child("w:gridBefore").integer("val", 0);
      if (skipped > 0) {
        grid.add(OfficeContent.paragraph(""), skipped, false, false);
      }
      List<Xml> cells = unwrapped(rows.get(row), "w:tc");
      for (int column = 0; column < cells.size(); column++) {
        Xml own = cells.get(column).child("w:tcPr");
        grid.add(
            cell(
                cells.get(column),
                rows.get(row),
                new TablePosition(row, rows.size(), column, cells.size())),
            own.child("w:gridSpan").integer("val", 1),
            continues(own.child("w:vMerge")),
            continues(own.child("w:hMerge")));
      }
    }
    double width =
        table.child("w:tblGrid").children().stream().mapToDouble(each -> each.twips("w", 0)).sum();
    width = width > 0 ? width : story.document.page.width();
    Xml position = Xml.inherited(properties, "w:tblpPr");
    HiddenReason hiding =
        position.exists()
            ? story.framed(position, "tblpX", "tblpY", "horzAnchor", "vertAnchor", width)
            : story.framed(Xml.inherited(properties, "w:tblInd"), "w", "", "", "", width);
    boolean repeated = !rows.isEmpty() && rows.get(0).at("w:trPr", "w:tblHeader").isOn();
    return OfficeContent.hidden(hiding, List.of(grid.table(repeated)));
  }

  private static boolean continues(Xml merge) {
    return merge.exists() && !merge.val().equals("restart");
  }

  /** Rows or cells, including those inside content controls. */
  private static List<Xml> unwrapped(Xml parent, String name) {
    var found = new ArrayList<Xml>();
    for (Xml child : parent.children()) {
      if (child.is(name)) {
        found.add(child);
      } else if (child.is("w:sdt") || child.is("w:sdtContent") || child.is("w:customXml")) {
        found.addAll(unwrapped(child, name));
      }
    }
    return found;
  }

  private OfficeContent cell(Xml cell, Xml row, TablePosition position) {
    var applied = new ArrayList<Xml>();
    for (String region : regions(position)) {
      for (Xml style : styles) {
        style.children("w:tblStylePr").stream()
            .filter(each -> each.get("type").equals(region))
            .forEach(applied::add);
      }
    }
    applied.addAll(styles);
    var shadings = new ArrayList<>(List.of(cell.child("w:tcPr"), row.child("w:tblPrEx")));
    shadings.addAll(DocxStyles.properties(applied, "w:tcPr"));
    shadings.addAll(properties);
    OfficeFill fill = story.document.styles.shading(Xml.inherited(shadings, "w:shd"));
    List<OfficeContent> content = story.blocks(cell, applied);
    Xml height = row.at("w:trPr", "w:trHeight");
    double points = height.twips("val", 0);
    boolean exact =
        height.get("hRule").equals("exact")
            && points > 0
            && !cell.at("w:tcPr", "w:vMerge").exists()
            && !cell.at("w:tcPr", "w:textDirection").exists();
    return new OfficeContent.Group(
        exact ? TextExtent.within(points, content) : content,
        fill,
        hiding(cell.child("w:tcPr"), row.child("w:trPr")));
  }

  private @Nullable HiddenReason hiding(Xml cell, Xml row) {
    if (row.child("w:del").exists() || cell.child("w:cellDel").exists()) {
      return new HiddenReason(RemovalRule.TRACKED_DELETION, "a deleted row or cell");
    }
    if (row.child("w:hidden").isOn()) {
      return new HiddenReason(RemovalRule.HIDDEN_ROW, "w:hidden");
    }
    Xml height = row.child("w:trHeight");
    double points = height.twips("val", 0);
    if (height.get("hRule").equals("exact")
        && points > 0
        && !Legibility.largeEnough(points)
        && !cell.child("w:vMerge").exists()) {
      return new HiddenReason(RemovalRule.HIDDEN_ROW, "a row of " + points + " pt");
    }
    Xml width = cell.child("w:tcW");
    double wide = width.get("type").equals("dxa") ? width.twips("w", 0) : 0;
    boolean fixed = Xml.inherited(properties, "w:tblLayout").get("type").equals("fixed");
    return HiddenReason.when(
        fixed && wide > 0 && !Legibility.largeEnough(wide),
        RemovalRule.HIDDEN_COLUMN,
        "a cell of " + wide + " pt");
  }

  /** Returns the conditional parts of the style that apply, strongest first. */
  private List<String> regions(TablePosition at) {
    var regions = new ArrayList<>(at.edges().stream().filter(look::contains).toList());
    if (regions.size() == 2 && regions.get(0).endsWith("Row") && regions.get(1).endsWith("Col")) {
      regions.add(
          0,
          (regions.contains("firstRow") ? "n" : "s")
              + (regions.contains("firstCol") ? "w" : "e")
              + "Cell");
    }
    if (!look.contains("noHBand")) {
      regions.add(
          band(at.row() - (look.contains("firstRow") ? 1 : 0), "w:tblStyleRowBandSize") + "Horz");
    }
    if (!look.contains("noVBand")) {
      regions.add(
          band(at.column() - (look.contains("firstCol") ? 1 : 0), "w:tblStyleColBandSize")
              + "Vert");
    }
    regions.add("wholeTable");
    return regions;
  }

  private String band(int index, String sizeProperty) {
    int size = Math.max(1, Xml.inherited(properties, sizeProperty).integer("val", 1));
    return index < 0 ? "" : "band" + (index / size % 2 + 1);
  }
}
