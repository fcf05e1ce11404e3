package dev.lazaret.worker.word;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.OleFiles;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.PictureColours;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.poi.hwpf.HWPFDocument;
import org.apache.poi.hwpf.model.SEPX;
import org.apache.poi.util.LittleEndian;

/** A Word 97 to 2003 document, and what its stories share. */
public final class Doc {
  /** Six stories for the lines above footnotes come first, and then six for each section. */
  private static final int MARGINS_A_SECTION = 6;

  private static final int FLAGS = 10;
  private static final int ENCRYPTED = 0x100;

  final DocFile file;
  final DocStyles styles;
  final DocNumbering numbering;
  final DocDrawings drawings;
  final PageSetup page;
  private final List<Sprms> sections;

  /** Footnotes, endnotes and comments, by the position of their marks. */
  private final NavigableMap<Integer, DocFile.Entry> notes = new TreeMap<>();

  private final NavigableMap<Integer, DocFile.Entry> comments = new TreeMap<>();
  private final Set<Integer> sectionEnds = new HashSet<>();

  private Doc(HWPFDocument word) {
    file = new DocFile(word);
    styles = new DocStyles(file);
    numbering = new DocNumbering(word, styles);
    drawings = new DocDrawings(this, file);
    List<SEPX> stored = word.getSectionTable().getSections();
    sections = stored.stream().map(section -> Sprms.parse(section.getGrpprl(), 0)).toList();
    stored.forEach(section -> sectionEnds.add(section.getEnd()));
    Sprms first = sections.isEmpty() ? Sprms.NONE : sections.get(0);
    page =
        new PageSetup(
            side(Sprm.PAGE_WIDTH, 612),
            side(Sprm.PAGE_HEIGHT, 792),
            first.points(Sprm.LEFT_MARGIN, 90),
            Math.abs(first.points(Sprm.TOP_MARGIN, 72)),
            first.points(Sprm.RIGHT_MARGIN, 90),
            Math.abs(first.points(Sprm.BOTTOM_MARGIN, 72)),
            drawings.background());
    link(
        DocFile.Index.FOOTNOTE_MARKS,
        file.entries(DocFile.Index.FOOTNOTES, DocFile.Section.FOOTNOTES),
        notes);
    link(
        DocFile.Index.ENDNOTE_MARKS,
        file.entries(DocFile.Index.ENDNOTES, DocFile.Section.ENDNOTES),
        notes);
    link(
        DocFile.Index.COMMENT_MARKS,
        file.entries(DocFile.Index.COMMENTS, DocFile.Section.COMMENTS),
        comments);
  }

  public static void read(ReaderInput input, ReadingBuilder out) throws IOException {
    OleFiles.read(
        input.bytes(),
        out,
        files -> {
          try (var main = files.createDocumentInputStream("WordDocument")) {
            if ((LittleEndian.getUShort(main.readNBytes(FLAGS + 2), FLAGS) & ENCRYPTED) != 0) {
              throw new UnreadableException(Failure.PASSWORD);
            }
          }
          new Doc(new HWPFDocument(files)).write(out);
        });
  }

  private double side(Sprm side, double usual) {
    return sections.stream()
        .mapToDouble(section -> section.points(side, usual))
        .max()
        .orElse(usual);
  }

  private void link(
      DocFile.Index index, List<DocFile.Entry> texts, Map<Integer, DocFile.Entry> byMark) {
    List<DocFile.Entry> marks = file.entries(index, DocFile.Section.BODY);
    for (int i = 0; i < Math.min(marks.size(), texts.size()); i++) {
      byMark.put(marks.get(i).start(), texts.get(i));
    }
  }

  private void write(ReadingBuilder out) {
    var body = new ArrayList<>(new DocStory(this).read(0, file.end(DocFile.Section.BODY)));
    boolean onePage = sections.size() <= 1 && page.surelyHolds(body);
    byte[] settings = file.bytes(DocFile.Index.SETTINGS);
    boolean facingPages = settings.length > 0 && (settings[0] & 1) != 0;
    List<DocFile.Entry> margins = file.entries(DocFile.Index.MARGINS, DocFile.Section.MARGINS);
    var headers = new ArrayList<OfficeContent>();
    var footers = new ArrayList<OfficeContent>();
    // A section without a header of some type keeps that of the section before.
    var waiting = new HashMap<Integer, DocFile.Entry>();
    var unused = new ArrayList<DocFile.Entry>();
    for (int i = MARGINS_A_SECTION;
        i < Math.min(margins.size(), MARGINS_A_SECTION * (sections.size() + 1));
        i++) {
      // The order is even header, odd header, even footer, odd footer, first header, first footer.
      int kind = i % MARGINS_A_SECTION;
      if (margins.get(i).end() > margins.get(i).start()) {
        Optional.ofNullable(waiting.put(kind, margins.get(i))).ifPresent(unused::add);
      }
      boolean titlePage = sections.get(i / MARGINS_A_SECTION - 1).isOn(Sprm.TITLE_PAGE);
      boolean used =
          kind >= 4 ? titlePage : kind % 2 == 0 ? facingPages && !onePage : !(titlePage && onePage);
      DocFile.Entry shown = used ? waiting.remove(kind) : null;
      if (shown != null) {
        (kind < 2 || kind == 4 ? headers : footers).add(OfficeContent.group(story(shown)));
      }
    }
    unused.addAll(waiting.values());
    unused.addAll(drawings.unusedBoxes());
    unused.forEach(
        story ->
            body.add(
                new OfficeContent.Omitted(
                    RemovalRule.NOT_DISPLAYED,
                    file.words(story),
                    "a header, footer or text box that no page shows")));
    PageEstimator.write(page, headers, body, footers, out);
    if (out.nextBlock() == 0
        && file.text.chars().anyMatch(c -> c == DocRuns.PICTURE || c == DocRuns.DRAWING)) {
      PictureColours.reportUnread(out);
    } else {
      drawings.reportUnreadPictures(out);
    }
  }

  List<OfficeContent> story(DocFile.Entry entry) {
    return new DocStory(this).read(entry.start(), entry.end());
  }

  boolean endsSection(int position) {
    return sectionEnds.contains(position + 1);
  }

  /** Returns the footnote or endnote whose mark is there. Each is given once. */
  List<OfficeContent> note(int position) {
    DocFile.Entry note = notes.isEmpty() ? null : notes.remove(position);
    return note == null ? List.of() : story(note);
  }

  List<OfficeContent> comment(int position) {
    DocFile.Entry comment = comments.remove(position);
    return comment == null
        ? List.of()
        : List.of(new OfficeContent.Aside(Extra.COMMENTS, file.words(comment)));
  }
}
