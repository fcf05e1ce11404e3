package dev.lazaret.egress;

import dev.lazaret.wire.OutsideBytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The addresses that stand letter for letter in what servers sent. No script composed such an
 * address, whatever the worker says of it. The bytes are searched for words, and never parsed.
 */
final class WrittenAddresses {
  /** A word after a quote, a bracket, an equals sign or a space, as in any markup or script. */
  private static final Pattern WORD =
      Pattern.compile("(?<=[\"'`(=,\\s])[^\\s\"'`()<>\\\\]{1,2000}+");

  private static final Pattern ATTRIBUTE = Pattern.compile("(?i)^(?:href|src|url|data)=");
  private static final Pattern ADDRESS = Pattern.compile("/|\\.[A-Za-z]\\w{1,4}(?:$|[?#])");
  private static final int SEARCHED_BYTES = 4 << 20;
  private static final int MAX_WORDS = 50_000;

  private record Source(WebAddress base, OutsideBytes content) {}

  private final Deque<Source> unsearched = new ArrayDeque<>();
  private final Set<Long> found = new HashSet<>();
  private int words;

  void add(WebAddress base, OutsideBytes content) {
    unsearched.add(new Source(base, content));
  }

  /** Most pages never ask, so a source is searched only on need. */
  boolean contains(WebAddress url) {
    long digest = digest(url);
    while (!found.contains(digest) && !unsearched.isEmpty()) {
      search(unsearched.remove());
    }
    return found.contains(digest);
  }

  private void search(Source source) {
    Matcher word = WORD.matcher(text(source.content()));
    while (words < MAX_WORDS && word.find()) {
      String reference = ATTRIBUTE.matcher(word.group()).replaceFirst("");
      if (ADDRESS.matcher(reference).find()) {
        words++;
        try {
          found.add(digest(source.base().resolve(reference.replaceAll("&(amp|#0*38);", "&"))));
        } catch (EgressException noAddress) {
          // Most words are none.
        }
      }
    }
  }

  /** Resolved against a long base, the addresses themselves could fill the heap. */
  private static long digest(WebAddress url) {
    return ByteBuffer.wrap(DigestUtils.sha256(url.toString())).getLong();
  }

  private static String text(OutsideBytes content) {
    try (InputStream in = content.open(OutsideBytes.Purpose.FIND_ADDRESSES)) {
      return new String(in.readNBytes(SEARCHED_BYTES), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
