package dev.lazaret.worker.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Locale;
import java.util.UUID;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.stream.DefaultFieldBuilder;
import org.apache.james.mime4j.stream.RawField;
import org.apache.james.mime4j.stream.RawFieldParser;
import org.apache.james.mime4j.util.ByteArrayBuffer;

/**
 * Gives each multipart a boundary in the one form that mime4j knows. It takes a multipart without
 * one for plain text, which would deliver every alternative and all hidden markup.
 */
final class BoundaryFields extends DefaultFieldBuilder {
  private static final String CONTENT_TYPE = "content-type";

  BoundaryFields(int maxBytes) {
    super(maxBytes);
  }

  @Override
  public RawField build() throws MimeException {
    RawField field = super.build();
    if (!field.getName().equalsIgnoreCase(CONTENT_TYPE)) {
      return field;
    }
    var header = new Headers();
    header.add(field);
    if (!header.keyword(CONTENT_TYPE).startsWith("multipart/")) {
      return field;
    }
    String boundary = header.parameter(CONTENT_TYPE, "boundary");
    String written = new String(field.getRaw().toByteArray(), ISO_8859_1);
    if (!boundary.isEmpty() && !written.toLowerCase(Locale.ROOT).contains("boundary*")) {
      return field;
    }
    String plain =
        boundary.isEmpty()
            ? UUID.randomUUID().toString()
            : boundary.replaceAll("[\"\\\\]", "\\\\$0");
    byte[] line = (written + "; boundary=\"" + plain + "\"").getBytes(ISO_8859_1);
    return RawFieldParser.DEFAULT.parseField(new ByteArrayBuffer(line, false));
  }
}
