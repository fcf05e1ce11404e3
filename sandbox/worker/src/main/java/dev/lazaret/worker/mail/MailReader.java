package dev.lazaret.worker.mail;

import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import java.io.IOException;

/** Reads a mail's headers and body. Attachments and forwarded messages are only unpacked. */
public final class MailReader implements FormatReader {
  @Override
  public void read(ReaderInput input, ReadingBuilder out) throws IOException {
    switch (input.format()) {
      case MBOX -> Mbox.unpack(input.bytes(), out);
      case MSG -> OutlookMessage.read(input, out);
      case TNEF -> Winmail.read(input, out);
      default -> new MimeMessage(input, out).read();
    }
  }
}
