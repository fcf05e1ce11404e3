package dev.lazaret.worker.mail;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.html.HtmlReader;
import dev.lazaret.worker.rtf.RtfReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.poi.hmef.CompressedRTF;

/**
 * The versions of one body that Outlook stores side by side; a missing one is empty.
 *
 * @param messageClass the kind of item, such as IPM.Note for a mail
 */
record OutlookBodies(String messageClass, String html, byte[] compressedRtf, String plain) {
  /** Outlook shows these in a form, with times, places or addresses that are not in the body. */
  private static final Pattern FORMS =
      Pattern.compile(
          "(?i)IPM\\.(Appointment|Contact|DistList|Task|Activity|Schedule\\.Meeting\\.Request|Microsoft Schedule\\.MtgReq).*");

  /**
   * Shows the richest version, as Outlook does.
   *
   * @return the Content-IDs of the pictures that it places out of sight
   */
  Set<String> show(ReaderInput input, ReadingBuilder out) {
    var alternatives = new Alternatives(out);
    var hiddenPictures = new HashSet<String>();
    Consumer<String> showHtml =
        page -> {
          HtmlReader.readMailBody(page, input, out);
          hiddenPictures.addAll(InlinePictures.hiddenIn(page, input));
        };
    if (!html.isBlank()) {
      showHtml.accept(html);
      var other = new ReadingBuilder(input.job());
      readRtf(page -> alternatives.compareHtml(page, "RTF body"), other, out);
      alternatives.compare(
          other.finish(Format.RTF).blocks().stream()
              .map(Block::text)
              .collect(Collectors.joining("\n")),
          "RTF body");
    } else if (compressedRtf.length > 0) {
      readRtf(showHtml, out, out);
    } else {
      PlainBody.add(plain, out);
    }
    alternatives.compare(plain, "plain body");
    if (FORMS.matcher(messageClass).matches()) {
      out.remove(RemovalRule.UNSUPPORTED_PART, "", "the fields of an Outlook item");
    }
    return hiddenPictures;
  }

  private void readRtf(Consumer<String> wrappedHtml, ReadingBuilder text, ReadingBuilder out) {
    try {
      if (compressedRtf.length > 0) {
        RtfReader.readMailBody(rtf(), wrappedHtml, text);
      }
    } catch (IOException | RuntimeException e) {
      // The plain version cannot replace it, because it holds whatever the formatting hides.
      out.lost(Place.NOWHERE, "RTF body", e);
    }
  }

  private byte[] rtf() throws IOException {
    var codec = new CompressedRTF();
    byte[] padded = codec.decompress(new ByteArrayInputStream(compressedRtf));
    return Arrays.copyOf(padded, Math.max(0, Math.min(padded.length, codec.getDeCompressedSize())));
  }
}
