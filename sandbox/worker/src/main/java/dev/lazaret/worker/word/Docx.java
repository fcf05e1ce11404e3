package dev.lazaret.worker.word;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OoxmlPart;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A WordprocessingML document, and what its stories share. */
public final class Docx {
  final DocxStyles styles;
  final DocxNumbering numbering;
  final PageSetup page;
  final ReadingBuilder out;

  private final OoxmlPart main;
  private final Xml settings;
  private final List<Xml> sections;
  private final Map<String, Xml> notes = new LinkedHashMap<>();

  private Docx(OoxmlPart main, ReadingBuilder out) {
    this.main = main;
    this.out = out;
    settings = main.first("settings").xml();
    styles = new DocxStyles(main, settings.child("w:clrSchemeMapping"));
    numbering = new DocxNumbering(main.first("numbering").xml(), styles);
    sections = main.xml().child("w:body").all("w:sectPr");
    page = page();
    for (String kind : List.of("footnote", "endnote", "comment")) {
      for (Xml note : main.first(kind + "s").xml().children("w:" + kind)) {
        if (note.get("type").matches("|normal")) {
          notes.put(kind + note.get("id"), note);
        }
      }
    }
  }

  public static void read(ReaderInput input, ReadingBuilder out) {
    OoxmlPart main = OoxmlPart.main(input, out);
    if (!main.xml().child("w:body").exists()) {
      throw new UnreadableException(Failure.MALFORMED);
    }
    new Docx(main, out).write();
    main.archive().reportUnreadPictures();
  }

  private void write() {
    var body = new ArrayList<>(story(main, main.xml().child("w:body")));
    List<OfficeContent> headers = margins("header", body);
    List<OfficeContent> footers = margins("footer", body);
    notes.values().forEach(note -> body.add(unused(note, "a note that nothing refers to")));
    PageEstimator.write(page, headers, body, footers, out);
  }

  private List<OfficeContent> story(OoxmlPart part, Xml root) {
    return new DocxStory(this, part, null).read(root);
  }

  /** Returns a footnote, an endnote or a comment. Each is given once. */
  List<OfficeContent> note(String kind, String id) {
    Xml note = notes.remove(kind + id);
    if (note == null) {
      return List.of();
    }
    return kind.equals("comment")
        ? List.of(new OfficeContent.Aside(Extra.COMMENTS, words(note)))
        : story(main.first(kind + "s"), note);
  }

  private static String words(Xml story) {
    return story.all("w:p").stream()
        .map(
            paragraph -> paragraph.all("w:t").stream().map(Xml::text).collect(Collectors.joining()))
        .collect(Collectors.joining("\n"));
  }

  private static OfficeContent unused(Xml story, String cause) {
    return new OfficeContent.Omitted(RemovalRule.NOT_DISPLAYED, words(story), cause);
  }

  /**
   * Returns the headers or footers that some page shows. The others are added to the body as
   * removals.
   */
  private List<OfficeContent> margins(String kind, List<OfficeContent> body) {
    boolean onePage = sections.size() <= 1 && page.surelyHolds(body);
    var current = new LinkedHashMap<String, OoxmlPart>();
    var shown = new LinkedHashSet<OoxmlPart>();
    for (Xml section : sections) {
      // A section without a header of some type keeps that of the section before.
      section
          .children("w:" + kind + "Reference")
          .forEach(each -> current.put(each.get("type"), main.byId(each.get("r:id"))));
      boolean titlePage = section.child("w:titlePg").isOn();
      current.forEach(
          (type, part) -> {
            boolean used =
                switch (type) {
                  case "first" -> titlePage;
                  case "even" -> settings.child("w:evenAndOddHeaders").isOn() && !onePage;
                  default -> !(titlePage && onePage);
                };
            if (used) {
              shown.add(part);
            }
          });
    }
    for (OoxmlPart part : main.related(kind)) {
      if (!shown.contains(part)) {
        body.add(unused(part.xml(), "a " + kind + " that no page shows"));
      }
    }
    return shown.stream()
        .<OfficeContent>map(part -> OfficeContent.group(story(part, part.xml())))
        .toList();
  }

  /** Returns the largest page of any section, with the first section's margins. */
  private PageSetup page() {
    Xml margins = sections.isEmpty() ? Xml.NONE : sections.get(0).child("w:pgMar");
    ToDoubleFunction<String> margin = side -> Math.abs(margins.twips(side, 72));
    Xml background =
        settings.child("w:displayBackgroundShape").isOn()
            ? main.xml().child("w:background")
            : Xml.NONE;
    OfficeFill colour = OfficeFill.of(styles.colour(background, "color", "themeColor", "theme"));
    return new PageSetup(
        side("w", 612),
        side("h", 792),
        margin.applyAsDouble("left"),
        margin.applyAsDouble("top"),
        margin.applyAsDouble("right"),
        margin.applyAsDouble("bottom"),
        background.find("v:fill").has("type") ? OfficeFill.UNKNOWN : colour);
  }

  private double side(String name, double usual) {
    return sections.stream()
        .mapToDouble(each -> each.child("w:pgSz").twips(name, usual))
        .max()
        .orElse(usual);
  }
}
