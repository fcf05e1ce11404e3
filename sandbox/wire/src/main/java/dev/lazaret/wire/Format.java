package dev.lazaret.wire;

/** The allowlist: each type that the worker reads. */
public enum Format implements Coded {
  HTML("text/html"),
  SVG("image/svg+xml"),
  MARKDOWN("text/markdown"),
  PDF("application/pdf"),
  PNG("image/png"),
  JPEG("image/jpeg"),
  GIF("image/gif"),
  TIFF("image/tiff"),
  BMP("image/bmp"),
  EML("message/rfc822"),
  MSG("application/vnd.ms-outlook"),
  MBOX("application/mbox"),
  TNEF("application/vnd.ms-tnef"),
  DOCX("application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
  XLSX("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
  PPTX("application/vnd.openxmlformats-officedocument.presentationml.presentation"),
  DOC("application/msword"),
  XLS("application/vnd.ms-excel"),
  PPT("application/vnd.ms-powerpoint"),
  ODT("application/vnd.oasis.opendocument.text"),
  ODS("application/vnd.oasis.opendocument.spreadsheet"),
  ODP("application/vnd.oasis.opendocument.presentation"),
  RTF("application/rtf"),
  TEXT("text/plain"),
  CSV("text/csv"),
  JSON("application/json"),
  XML("application/xml"),
  ICALENDAR("text/calendar"),
  ZIP("application/zip");

  private final String mediaType;

  Format(String mediaType) {
    this.mediaType = mediaType;
  }

  public String mediaType() {
    return mediaType;
  }
}
