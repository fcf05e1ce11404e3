package dev.lazaret.worker.rtf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Splits RTF into its tree of groups. */
final class RtfParser {
  /** Word nests groups about twenty deep. */
  private static final int MAX_DEPTH = 400;

  private final byte[] source;
  private final ByteArrayOutputStream text = new ByteArrayOutputStream();

  /** A file repeats a few hundred control words millions of times. */
  private final Map<RtfNode.Word, RtfNode.Word> words = new HashMap<>();

  private int at;

  RtfParser(byte[] source) {
    this.source = source;
  }

  RtfNode.Group document() {
    while (next() != '{') {
      // This skips a byte order mark or blank lines.
    }
    return group(0);
  }

  /** Returns the text that follows the document's last brace. */
  String rest() {
    return new String(source, at, source.length - at, ISO_8859_1).trim();
  }

  private RtfNode.Group group(int depth) {
    if (depth > MAX_DEPTH) {
      throw new UnreadableException(Failure.TOO_COMPLEX);
    }
    List<RtfNode> nodes = new ArrayList<>();
    for (int c = next(); c != '}'; c = next()) {
      if (c == '{') {
        endText(nodes);
        nodes.add(group(depth + 1));
      } else if (c == '\\') {
        control(nodes);
      } else if (c >= ' ' || c == '\t') {
        text.write(c);
      }
    }
    endText(nodes);
    return new RtfNode.Group(List.copyOf(nodes));
  }

  private void control(List<RtfNode> nodes) {
    int c = next();
    if (c == '\'') {
      int high = next();
      if (HexFormat.isHexDigit(high) && HexFormat.isHexDigit(peek())) {
        text.write(HexFormat.fromHexDigit(high) << 4 | HexFormat.fromHexDigit(next()));
      } else {
        at--;
      }
    } else if (c == '\\' || c == '{' || c == '}') {
      text.write(c);
    } else {
      RtfNode.Word word =
          isLetter(c)
              ? word()
              : new RtfNode.Word(c == '\n' || c == '\r' ? "par" : Character.toString(c), 1);
      if (word.name().equals("bin")) {
        at = (int) Math.min(source.length, (long) at + Math.max(0, word.value()));
      }
      endText(nodes);
      nodes.add(words.computeIfAbsent(word, same -> same));
    }
  }

  private RtfNode.Word word() {
    int start = at - 1;
    while (isLetter(peek())) {
      at++;
    }
    String name = new String(source, start, at - start, ISO_8859_1);
    boolean negative = peek() == '-';
    at += negative ? 1 : 0;
    long value = isDigit(peek()) ? 0 : 1;
    while (isDigit(peek())) {
      value = Math.min(Integer.MAX_VALUE, value * 10 + next() - '0');
    }
    at += peek() == ' ' ? 1 : 0;
    return new RtfNode.Word(name, (int) (negative ? -value : value));
  }

  private void endText(List<RtfNode> nodes) {
    if (text.size() > 0) {
      nodes.add(new RtfNode.Bytes(text.toByteArray()));
      text.reset();
    }
  }

  private int next() {
    if (at >= source.length) {
      throw new UnreadableException(Failure.TRUNCATED);
    }
    return source[at++] & 0xff;
  }

  private int peek() {
    return at < source.length ? source[at] & 0xff : -1;
  }

  private static boolean isLetter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }
}
