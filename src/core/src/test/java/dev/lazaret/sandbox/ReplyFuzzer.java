package dev.lazaret.sandbox;

import java.io.IOException;

/** A sound reply with a stretch replaced: the host accepts it whole, or refuses it with a code. */
public final class ReplyFuzzer {
  private ReplyFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    byte[] sound = Replies.encode(Replies.ofEveryPart());
    int at = data.length < 2 ? 0 : (((data[0] & 0xff) << 8) | (data[1] & 0xff)) % sound.length;
    for (int offset = 2; offset < data.length && at + offset - 2 < sound.length; offset++) {
      sound[at + offset - 2] = data[offset];
    }
    ReplyReaderTest.outcome(sound);
    ReplyReaderTest.outcome(data);
  }
}
