package dev.lazaret.worker.opendocument;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficePackage;
import dev.lazaret.worker.office.OfficeXmlParser;
import dev.lazaret.worker.office.PictureColours;
import dev.lazaret.worker.xml.Xml;
import java.io.ByteArrayInputStream;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An OpenDocument file, zipped or flat. Opening it reports its macros and links to other programs.
 */
public final class OpenDocument {
  private static final Map<String, RemovalRule> ACTIVE_ELEMENTS =
      Map.of(
          "text:script", RemovalRule.SCRIPT,
          "script:event-listener", RemovalRule.EVENT_HANDLER,
          "text:execute-macro", RemovalRule.MACRO,
          "text:dde-connection-decl", RemovalRule.DDE,
          "office:dde-source", RemovalRule.DDE,
          "table:table-source", RemovalRule.EXTERNAL_REFERENCE,
          "table:cell-range-source", RemovalRule.EXTERNAL_REFERENCE);
  private static final Pattern MACRO_FILE =
      Pattern.compile("(basic|scripts)/(?!.*(script-l[bc]|parcel-descriptor)\\.xml$).+");
  private static final Pattern OUTSIDE = Pattern.compile("(?s)(\\p{Alpha}[\\w+.-]*:|\\.\\./|/).*");

  private final byte[] bytes;
  private final ReadingBuilder out;
  private final @Nullable OfficePackage archive;
  private final Xml sharedStyles;

  public OpenDocument(ReaderInput input, ReadingBuilder out) {
    this.out = out;
    bytes = input.bytes();
    archive =
        bytes.length > 1 && bytes[0] == 'P' && bytes[1] == 'K'
            ? new OfficePackage(bytes, out)
            : null;
    if (archive == null) {
      sharedStyles = Xml.NONE;
      return;
    }

    archive.names().stream()
        .filter(MACRO_FILE.asMatchPredicate())
        .forEach(name -> out.remove(RemovalRule.MACRO, "", name));
    sharedStyles = archive.xml("styles.xml", watching(Xml.Taker.NOTHING));
  }

  /**
   * Returns the root of the content, less what {@code taken} accepts. Its body must be of that
   * kind.
   */
  public Xml content(String kind, Xml.Taker taken) {
    Xml root =
        archive == null
            ? OfficeXmlParser.parse(new ByteArrayInputStream(bytes), watching(taken), out)
            : archive.xml("content.xml", watching(taken));
    if (!root.at("office:body", kind).exists()) {
      throw new UnreadableException(Failure.MALFORMED);
    }
    return root;
  }

  /** Returns the styles that the content with that root uses. */
  public OdfStyles styles(Xml root) {
    return new OdfStyles(this, sharedStyles.or(root), root);
  }

  public ReadingBuilder out() {
    return out;
  }

  public void reportUnreadPictures() {
    if (archive != null) {
      archive.reportUnreadPictures();
    }
  }

  /** Returns a view setting, such as which layers are shown. */
  String setting(Xml root, String name) {
    Xml settings = archive == null ? root.child("office:settings") : archive.xml("settings.xml");
    return Xml.first(
            settings.all("config:config-item"), item -> item.get("config:name").equals(name))
        .text();
  }

  /** Returns the root of the chart, formula or document that a {@code draw:object} embeds. */
  Xml object(Xml reference) {
    if (archive == null || !reference.has("xlink:href")) {
      return reference.child("office:document").or(reference.child("math:math"));
    }
    return archive.xml(reference.get("xlink:href").replaceFirst("/$", "") + "/content.xml");
  }

  /** Returns the colours of the picture that the element links or holds. */
  OfficeFill picture(Xml element) {
    Xml data = element.child("office:binary-data");
    if (data.exists()) {
      return PictureColours.fill(
          () -> Base64.getMimeDecoder().decode(data.text().replace("=", "")));
    }
    String name = element.get("xlink:href");
    return archive != null && archive.has(name) ? archive.picture(name) : OfficeFill.NONE;
  }

  static boolean pointsOutside(Xml element) {
    return OUTSIDE.matcher(element.get("xlink:href")).matches();
  }

  private Xml.Taker watching(Xml.Taker taken) {
    return (element, ancestors) -> {
      RemovalRule rule =
          switch (element.name()) {
            case "draw:image", "draw:fill-image", "style:background-image" ->
                pointsOutside(element) ? RemovalRule.REMOTE_IMAGE : null;
            case "text:section-source" ->
                pointsOutside(element) ? RemovalRule.EXTERNAL_REFERENCE : null;
            // Every flat file has this element, with an empty list of libraries.
            case "office:script" -> element.text().isBlank() ? null : RemovalRule.MACRO;
            case "presentation:event-listener" ->
                element.get("presentation:action").matches("execute|verb")
                    ? RemovalRule.MACRO
                    : null;
            default -> ACTIVE_ELEMENTS.get(element.name());
          };
      if (rule != null) {
        String target = element.get("xlink:href") + element.get("office:dde-application");
        out.remove(
            rule, rule == RemovalRule.SCRIPT ? element.text() : "", element.name() + " " + target);
      }
      return taken.takes(element, ancestors);
    };
  }
}
