package dev.lazaret.worker.office;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.OleFiles;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.xml.Xml;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** A part of an OOXML package. Reading its relationships reports the active content among them. */
public final class OoxmlPart {
  private record Relationship(String type, String target, boolean external) {}

  private final OfficePackage archive;
  private final Map<String, OoxmlPart> opened;
  private final String name;
  private @Nullable Map<String, Relationship> relationships;
  private @Nullable Xml xml;

  private OoxmlPart(OfficePackage archive, Map<String, OoxmlPart> opened, String name) {
    this.archive = archive;
    this.opened = opened;
    this.name = name;
  }

  /** Returns the document, workbook or presentation. */
  public static OoxmlPart main(ReaderInput input, ReadingBuilder out) {
    var archive = new OfficePackage(OleFiles.decrypted(input.bytes()), out);
    OoxmlPart main = new OoxmlPart(archive, new HashMap<>(), "").first("officeDocument");
    if (!main.exists()) {
      throw new UnreadableException(Failure.MALFORMED);
    }
    if (archive.names().stream().anyMatch(name -> name.endsWith("vbaproject.bin"))
        && main.related("vbaProject").isEmpty()) {
      out.remove(RemovalRule.MACRO, "", "vbaProject");
    }
    return main;
  }

  public OfficePackage archive() {
    return archive;
  }

  public String name() {
    return name;
  }

  public boolean exists() {
    return archive.has(name);
  }

  public Xml xml() {
    if (xml == null) {
      xml = stream(element -> false);
    }
    return xml;
  }

  /** Parses the part anew; see {@link OfficePackage#xml(String, Xml.Taker)}. */
  public Xml stream(Predicate<Xml> taken) {
    relationships();
    return archive.xml(name, (element, ancestors) -> taken.test(element));
  }

  /** Returns the part that a relationship names. If there is none, {@link #exists} is false. */
  public OoxmlPart byId(String id) {
    return resolve(relationships().get(id));
  }

  public OoxmlPart first(String type) {
    return related(type).stream().findFirst().orElseGet(() -> resolve(null));
  }

  public List<OoxmlPart> related(String type) {
    return relationships().values().stream()
        .filter(each -> each.type().equals(type))
        .map(this::resolve)
        .toList();
  }

  public @Nullable String link(String id) {
    Relationship relationship = relationships().get(id);
    return relationship != null && relationship.external() ? relationship.target() : null;
  }

  Supplier<byte[]> placedPicture(String id) {
    return archive.placedPicture(byId(id).name);
  }

  /** Returns the picture's colours. One that is missing paints nothing. */
  public OfficeFill picture(String id) {
    OoxmlPart picture = byId(id);
    return picture.exists() ? archive.picture(picture.name) : OfficeFill.NONE;
  }

  private OoxmlPart resolve(@Nullable Relationship relationship) {
    String path = "\0";
    if (relationship != null && !relationship.external()) {
      String target = relationship.target();
      String joined =
          target.startsWith("/") ? target.substring(1) : FilenameUtils.getPath(name) + target;
      path = Objects.requireNonNullElse(FilenameUtils.normalize(joined, true), path);
      if (!archive.has(path) && path.matches("([^%+]|%\\p{XDigit}{2}){1,500}")) {
        path = URLDecoder.decode(path, StandardCharsets.UTF_8);
      }
    }
    return opened.computeIfAbsent(path, key -> new OoxmlPart(archive, opened, key));
  }

  private Map<String, Relationship> relationships() {
    if (relationships == null) {
      relationships = new LinkedHashMap<>();
      int folder = name.lastIndexOf('/') + 1;
      Xml list =
          archive.xml(name.substring(0, folder) + "_rels/" + name.substring(folder) + ".rels");
      for (Xml each : list.children("rel:Relationship")) {
        String type = each.get("Type");
        var relationship =
            new Relationship(
                type.substring(type.lastIndexOf('/') + 1),
                each.get("Target"),
                each.get("TargetMode").equalsIgnoreCase("External"));
        relationships.put(each.get("Id"), relationship);
        RemovalRule rule = activeContent(relationship);
        if (rule != null) {
          archive.out().remove(rule, "", relationship.type() + " " + relationship.target());
        }
      }
    }
    return relationships;
  }

  private @Nullable RemovalRule activeContent(Relationship relationship) {
    return switch (relationship.type()) {
      case "hyperlink" -> null;
      case "vbaProject", "xlMacrosheet", "xlIntlMacrosheet" -> RemovalRule.MACRO;
      case "image" -> relationship.external() ? RemovalRule.REMOTE_IMAGE : null;
      case "connections", "webextensiontaskpanes" -> RemovalRule.EXTERNAL_REFERENCE;
      case "oleObject", "package", "control" -> {
        if (relationship.external()) {
          yield RemovalRule.EXTERNAL_REFERENCE;
        }
        // Every chart carries the workbook that it was drawn from.
        yield name.contains("/charts/") ? null : RemovalRule.EMBEDDED_OBJECT;
      }
      default -> relationship.external() ? RemovalRule.EXTERNAL_REFERENCE : null;
    };
  }
}
