package dev.lazaret.worker.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lazaret.wire.Member;
import dev.lazaret.worker.ReadingBuilder;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Files in uuencoding, which scripts on business systems still send and mail clients unpack. */
final class Uuencoding {
  private static final Pattern BEGIN = Pattern.compile("begin [0-7]{3,4} (.{1,255})");
  private static final Pattern LINE = Pattern.compile("[ -M`][ -`]{0,62}|");

  private Uuencoding() {}

  /** Decodes a part's whole content. Content that is not uuencoded is returned unchanged. */
  static byte[] decode(byte[] body) {
    List<String> lines = new String(body, ISO_8859_1).lines().toList();
    return lines.stream().anyMatch(BEGIN.asMatchPredicate())
        ? decode(lines.stream().filter(LINE.asMatchPredicate()).toList())
        : body;
  }

  /** Unpacks the files that stand in a plain body, and returns the rest of it. */
  static String withoutFiles(String text, ReadingBuilder out) {
    if (!text.contains("begin ")) {
      return text;
    }
    List<String> lines = text.lines().toList();
    List<String> rest = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      Matcher begin = BEGIN.matcher(lines.get(at));
      int end = begin.matches() ? endOfData(lines, at + 1) : lines.size();
      if (end < lines.size() && lines.get(end).strip().equals("end")) {
        out.member(Member.of(begin.group(1).strip(), null, decode(lines.subList(at + 1, end))));
        at = end;
      } else {
        rest.add(lines.get(at));
      }
    }
    return String.join("\n", rest);
  }

  private static int endOfData(List<String> lines, int start) {
    int end = start;
    while (end < lines.size() && LINE.matcher(lines.get(end)).matches()) {
      end++;
    }
    return end;
  }

  /**
   * A line's first character counts its bytes. Spaces at its end may have been trimmed on the way.
   */
  private static byte[] decode(List<String> lines) {
    var bytes = new ByteArrayOutputStream();
    for (String line : lines) {
      for (int index = 0; index < digit(line, 0); index++) {
        int at = 1 + index * 8 / 6;
        bytes.write((digit(line, at) << 6 | digit(line, at + 1)) >> (4 - index * 8 % 6));
      }
    }
    return bytes.toByteArray();
  }

  private static int digit(String line, int at) {
    return at < line.length() ? (line.charAt(at) - ' ') & 0x3f : 0;
  }
}
