package dev.lazaret.worker.mail;

import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.Input;
import dev.lazaret.worker.Unreadable;
import dev.lazaret.worker.html.HtmlReader;
import dev.lazaret.worker.rtf.RtfReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import org.apache.poi.hmef.CompressedRTF;

/** The versions of one body that Outlook stores side by side; a missing one is empty. */
record OutlookBodies(String html, byte[] compressedRtf, String plain) {
  /** Shows the richest version, as Outlook does. */
  void show(Input input, Collector out) {
    var alternatives = new Alternatives(out);
    if (!html.isBlank()) {
      HtmlReader.readMailBody(html, input, out);
    } else if (compressedRtf.length > 0) {
      try {
        RtfReader.readMailBody(rtf(), input, out);
      } catch (IOException | IllegalArgumentException | Unreadable e) {
        // The plain version is no stand-in: it holds whatever the formatting hides.
        out.remove(RemovalRule.UNREADABLE_PART, Place.NOWHERE, "", "RTF body");
      }
    } else {
      PlainBody.add(plain, out);
    }
    alternatives.compare(plain, "plain body");
  }

  private byte[] rtf() throws IOException {
    var codec = new CompressedRTF();
    byte[] padded = codec.decompress(new ByteArrayInputStream(compressedRtf));
    return Arrays.copyOf(padded, Math.max(0, Math.min(padded.length, codec.getDeCompressedSize())));
  }
}
