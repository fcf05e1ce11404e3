package dev.lazaret.worker.word;

import dev.lazaret.worker.SymbolFonts;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The content of one paragraph of a Word 97 file: its runs, and the drawings, notes and fields
 * among them.
 */
final class DocRuns {
  static final char PICTURE = 1;
  static final char DRAWING = 8;

  private static final char COMMENT = 5;
  private static final char FIELD_BEGIN = 0x13;
  private static final char FIELD_RESULT = 0x14;
  private static final char FIELD_END = 0x15;
  private static final char HARD_HYPHEN = 0x1e;

  private final Doc document;
  private final WordFields fields;
  private final List<FormattedRun> runs = new ArrayList<>();
  private final List<OfficeContent> floats = new ArrayList<>();
  private final List<OfficeContent> after = new ArrayList<>();
  private final StringBuilder pending = new StringBuilder();

  DocRuns(Doc document, WordFields fields, DocStory.Item paragraph) {
    this.document = document;
    this.fields = fields;
    int at = paragraph.start();
    while (at <= paragraph.mark()) {
      DocStyles.Stretch stretch = document.styles.run(at);
      FormattedRun look = document.styles.look(stretch.sprms(), paragraph.style());
      for (int end = Math.min(stretch.end(), paragraph.mark() + 1); at < end; at++) {
        character(at, stretch.sprms(), look);
      }
      flush(look);
    }
  }

  List<FormattedRun> runs() {
    return runs;
  }

  List<OfficeContent> floats() {
    return floats;
  }

  List<OfficeContent> after() {
    return after;
  }

  private void character(int at, Sprms own, FormattedRun look) {
    char character = document.file.text.charAt(at);
    List<OfficeContent> note = document.note(at);
    if (!note.isEmpty()) {
      flush(look);
      runs.add(look.asNote(note));
    } else if (character == '(' && own.has(Sprm.SYMBOL)) {
      int symbol = own.number(Sprm.SYMBOL, 0);
      symbol(look.asSymbol(document.styles.font(symbol & 0xffff), symbol >>> 16), look);
    } else if (SymbolFonts.isPrivate(character)) {
      symbol(look.asSymbol(look.ink().font(), character), look);
    } else if (character >= ' ' || character == '\t') {
      pending.append(character);
    } else {
      flush(look);
      pending.append(control(character, at, own, look));
    }
  }

  private void symbol(FormattedRun symbol, FormattedRun look) {
    flush(look);
    pending.append(symbol.text());
    flush(symbol);
  }

  /** Acts on a control character, and gives any text that it shows. */
  private String control(char character, int at, Sprms own, FormattedRun look) {
    switch (character) {
      case FIELD_BEGIN -> fields.begin();
      case COMMENT -> after.addAll(document.comment(at));
      case '\f' -> after.add(new OfficeContent.PageBreak());
      case PICTURE -> {
        ByteBuffer data = document.file.data(own.number(Sprm.DATA_OFFSET, -1));
        if (fields.takes("")) {
          fields.showAtEnd(DocFormFields.state(data));
        } else {
          after.add(OfficeContent.hidden(look.hiding(), DocDrawings.inline(data)));
        }
      }
      case DRAWING -> {
        OfficeContent drawing = document.drawings.at(at);
        HiddenReason hiding = HiddenReason.first(look.hiding(), fields.hiding());
        (hiding == null ? floats : after)
            .add(hiding == null ? drawing : OfficeContent.hidden(hiding, List.of(drawing)));
      }
      default -> {}
    }
    return switch (character) {
      case FIELD_RESULT -> fields.separate(after);
      case FIELD_END -> fields.end(after);
      case HARD_HYPHEN -> "-";
      case 0x0b, '\f', 0x0e -> "\n";
      default -> "";
    };
  }

  private void flush(FormattedRun look) {
    if (!pending.isEmpty() && !fields.takes(pending.toString())) {
      runs.add(look.withText(pending.toString()).linkedTo(fields.link()));
    }
    pending.setLength(0);
  }
}
