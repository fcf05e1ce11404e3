package dev.lazaret.worker.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.UnreadableException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.MimeIOException;
import org.apache.james.mime4j.stream.EntityState;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.james.mime4j.stream.MimeTokenStream;
import org.apache.james.mime4j.stream.RecursionMode;
import org.jspecify.annotations.Nullable;

/** A message or one of its parts. A message inside it stays a part with undivided content. */
final class MimePart {
  /** Real mail nests about five deep. */
  private static final int MAX_DEPTH = 50;

  private static final int MAX_PARTS = 10_000;
  private static final int MAX_HEADERS = 5_000;
  private static final int MAX_HEADER_BYTES = 1 << 20;

  private static final String APPLE_DOUBLE = "\0\5\26\7";

  final Headers headers = new Headers();
  final List<MimePart> children = new ArrayList<>();

  /** This holds the preamble and the epilogue. */
  final List<String> outside = new ArrayList<>();

  private String type = "text/plain";
  private byte[] content = new byte[0];

  static MimePart parse(byte[] message) throws IOException {
    var stream =
        new MimeTokenStream(
            MimeConfig.custom()
                .setMaxLineLen(-1)
                .setMaxContentLen(-1)
                .setMaxHeaderLen(MAX_HEADER_BYTES)
                .setMaxHeaderCount(MAX_HEADERS)
                .setMaxPartCount(MAX_PARTS)
                .setMaxNestingDepth(MAX_DEPTH)
                .build(),
            null,
            new BoundaryFields(MAX_HEADER_BYTES),
            null);
    stream.setRecursionMode(RecursionMode.M_NO_RECURSE);
    stream.parse(new ByteArrayInputStream(message));
    var root = new MimePart();
    Deque<MimePart> open = new ArrayDeque<>(List.of(root));
    try {
      for (var state = stream.getState();
          state != EntityState.T_END_OF_STREAM;
          state = stream.next()) {
        MimePart part = open.element();
        switch (state) {
          case T_START_BODYPART -> {
            open.push(new MimePart());
            part.children.add(open.element());
          }
          case T_END_BODYPART -> open.pop();
          case T_FIELD -> part.headers.add(stream.getField());
          case T_START_MULTIPART -> part.type = stream.getBodyDescriptor().getMimeType();
          case T_BODY -> {
            part.type = stream.getBodyDescriptor().getMimeType();
            byte[] body = stream.getDecodedInputStream().readAllBytes();
            part.content =
                part.headers.keyword("content-transfer-encoding").contains("uue")
                    ? Uuencoding.decode(body)
                    : body;
          }
          case T_PREAMBLE, T_EPILOGUE ->
              part.outside.add(
                  TextDecoder.text(stream.getInputStream().readAllBytes(), null).trim());
          default -> {}
        }
      }
    } catch (MimeException | MimeIOException e) {
      // The parser is lenient, and objects only when a limit is passed.
      throw new UnreadableException(Failure.TOO_COMPLEX, e);
    }
    return root;
  }

  String type() {
    return type.toLowerCase(Locale.ROOT);
  }

  byte[] content() {
    return content;
  }

  boolean isMultipart() {
    return type().startsWith("multipart/");
  }

  String declaredType() {
    String charset = headers.charset();
    return charset.isEmpty() ? type() : type() + "; charset=" + charset;
  }

  String text() {
    return type().equals("text/html")
        ? TextDecoder.html(content, declaredType())
        : TextDecoder.text(content, declaredType());
  }

  String fileName() {
    String name = headers.parameter("content-disposition", "filename");
    return (name.isBlank() ? headers.parameter("content-type", "name") : name).strip();
  }

  boolean isAttachment() {
    return headers.keyword("content-disposition").equals("attachment") || !fileName().isEmpty();
  }

  /** Returns whether the part is a detached signature or a Macintosh file's icon and type. */
  boolean isSignatureOrIcon() {
    String start = new String(content, 0, Math.min(content.length, 64), ISO_8859_1);
    return switch (type()) {
      case "application/pgp-signature" -> start.contains("-----BEGIN PGP ");
      case "application/pkcs7-signature", "application/x-pkcs7-signature" ->
          SignedData.isDetached(content);
      case "application/applefile" -> start.startsWith(APPLE_DOUBLE);
      default -> false;
    };
  }

  Stream<MimePart> leaves() {
    return isMultipart() ? children.stream().flatMap(MimePart::leaves) : Stream.of(this);
  }

  /** Returns the part in which a message that lacks its closing boundary ends; else null. */
  @Nullable MimePart cutPart(byte[] message) {
    String closing = "--" + headers.parameter("content-type", "boundary") + "--";
    if (children.isEmpty() || new String(message, ISO_8859_1).contains(closing)) {
      return null;
    }
    return leaves().reduce((earlier, later) -> later).orElse(this);
  }
}
