package dev.lazaret.worker.office;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds OOXML and OpenDocument files from pieces of XML, with the usual prefixes declared. */
public final class Packages {
  private static final String OOXML = "http://schemas.openxmlformats.org/";
  private static final String OOXML_NAMES =
      """
       xmlns:w='@wordprocessingml/2006/main' xmlns:p='@presentationml/2006/main' xmlns:a='@drawingml/2006/main'
       xmlns:r='@officeDocument/2006/relationships' xmlns:wp='@drawingml/2006/wordprocessingDrawing'
       xmlns:xdr='@drawingml/2006/spreadsheetDrawing' xmlns:mc='@markup-compatibility/2006' xmlns:m='@officeDocument/2006/math'
       xmlns:c='@drawingml/2006/chart' xmlns='@spreadsheetml/2006/main' xmlns:v='urn:schemas-microsoft-com:vml'
       xmlns:w14='http://schemas.microsoft.com/office/word/2010/wordml'
       xmlns:w15='http://schemas.microsoft.com/office/word/2012/wordml'
       xmlns:wps='http://schemas.microsoft.com/office/word/2010/wordprocessingShape'
      """
          .replace("@", OOXML);
  private static final String OPEN_NAMES =
      """
       xmlns:office='@office:1.0' xmlns:style='@style:1.0' xmlns:text='@text:1.0' xmlns:table='@table:1.0'
       xmlns:draw='@drawing:1.0' xmlns:fo='@xsl-fo-compatible:1.0' xmlns:svg='@svg-compatible:1.0' xmlns:chart='@chart:1.0'
       xmlns:number='@datastyle:1.0' xmlns:presentation='@presentation:1.0' xmlns:of='@of:1.2' xmlns:xlink='http://www.w3.org/1999/xlink'
       xmlns:loext='urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0'
       xmlns:calcext='urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0' office:version='1.3'
      """
          .replace("@", "urn:oasis:names:tc:opendocument:xmlns:");

  private final Map<String, String> parts = new LinkedHashMap<>();
  private final Map<String, String> relationships = new LinkedHashMap<>();
  private final StringBuilder types = new StringBuilder();
  private final String language;

  /** An OOXML package in a language such as "wordprocessingml", with its main part. */
  public Packages(String language, String kind, String name, String root, String content) {
    this.language = language;
    add("", "officeDocument", kind + ".main", name, root, content);
  }

  /** Adds a part. The relationship's id is the part's file name without ".xml". */
  public Packages part(String owner, String type, String name, String root, String content) {
    return add(owner, type, type, name, root, content);
  }

  private Packages add(
      String owner, String type, String kind, String name, String root, String content) {
    String tag = root.split(" ", 2)[0];
    parts.put(name, "<" + root + OOXML_NAMES + ">" + content + "</" + tag + ">");
    String family =
        kind.matches("theme|drawing") ? "" : kind.equals("chart") ? "drawingml." : language + ".";
    types.append(
        "<Override PartName='/%s' ContentType='application/vnd.openxmlformats-officedocument.%s%s+xml'/>"
            .formatted(name, family, kind));
    return link(owner, type, name.replaceAll(".*/|\\.xml", ""), "/" + name);
  }

  public Packages link(String owner, String type, String id, String target) {
    relationships.merge(
        owner.replaceFirst("([^/]*)$", "_rels/$1.rels"),
        "<Relationship Id='%s' Type='%sofficeDocument/2006/relationships/%s' Target='%s'%s/>"
            .formatted(
                id, OOXML, type, target, target.contains(":") ? " TargetMode='External'" : ""),
        String::concat);
    return this;
  }

  /** Adds a PNG, whose relationship has the id given. */
  public Packages picture(String owner, String id, byte[] png) {
    parts.put("media/" + id + ".png", new String(png, ISO_8859_1));
    return link(owner, "image", id, "/media/" + id + ".png");
  }

  public byte[] bytes() {
    var files = new LinkedHashMap<String, String>();
    files.put(
        "[Content_Types].xml",
        "<Types xmlns='"
            + OOXML
            + "package/2006/content-types'>"
            + "<Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
            + types
            + "</Types>");
    relationships.forEach(
        (name, list) ->
            files.put(
                name,
                "<Relationships xmlns='"
                    + OOXML
                    + "package/2006/relationships'>"
                    + list
                    + "</Relationships>"));
    files.putAll(parts);
    return zip(files);
  }

  /** A theme's content, in which "accent1" is nearly white and "accent2" dark blue. */
  public static String theme() {
    return """
        <a:themeElements><a:clrScheme name='t'><a:dk1><a:srgbClr val='000000'/></a:dk1><a:lt1><a:srgbClr val='FFFFFF'/></a:lt1>
        <a:accent1><a:srgbClr val='FCFCFC'/></a:accent1><a:accent2><a:srgbClr val='102040'/></a:accent2></a:clrScheme></a:themeElements>""";
  }

  /** An OpenDocument file of a kind such as "text". {@code shared} is the content of styles.xml. */
  public static byte[] openDocument(
      String kind, String shared, String automatic, String body, Map<String, String> more) {
    var files = new LinkedHashMap<String, String>();
    files.put("mimetype", "application/vnd.oasis.opendocument." + kind);
    files.put(
        "META-INF/manifest.xml",
        """
        <m:manifest xmlns:m='urn:oasis:names:tc:opendocument:xmlns:manifest:1.0' m:version='1.3'>
        <m:file-entry m:full-path='/' m:media-type='application/vnd.oasis.opendocument.%s'/>
        <m:file-entry m:full-path='content.xml' m:media-type='text/xml'/>
        <m:file-entry m:full-path='styles.xml' m:media-type='text/xml'/></m:manifest>"""
            .formatted(kind));
    files.put(
        "styles.xml",
        "<office:document-styles" + OPEN_NAMES + ">" + shared + "</office:document-styles>");
    files.put("content.xml", openContent(kind, automatic, body));
    files.putAll(more);
    return zip(files);
  }

  public static String openContent(String kind, String automatic, String body) {
    return "<office:document-content%s><office:automatic-styles>%s</office:automatic-styles><office:body><office:%s>%s</office:%3$s></office:body></office:document-content>"
        .formatted(OPEN_NAMES, automatic, kind, body);
  }

  /** An OpenDocument file saved as one piece of XML. */
  public static byte[] flat(String kind, String automatic, String body) {
    return ("<?xml version='1.0'?>"
            + openContent(kind, automatic, body)
                .replace("office:document-content", "office:document")
                .replaceFirst(
                    ">", " office:mimetype='application/vnd.oasis.opendocument." + kind + "'>"))
        .getBytes(UTF_8);
  }

  private static byte[] zip(Map<String, String> files) {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(
            file.getValue().getBytes(file.getKey().startsWith("media/") ? ISO_8859_1 : UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
