package dev.lazaret.worker.mail;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.rtf.CodePages;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.poi.hmef.Attachment;
import org.apache.poi.hmef.HMEFMessage;
import org.apache.poi.hmef.attribute.MAPIAttribute;
import org.apache.poi.hmef.attribute.MAPIRtfAttribute;
import org.apache.poi.hmef.attribute.TNEFAttribute;
import org.apache.poi.hmef.attribute.TNEFProperty;
import org.apache.poi.hsmf.datatypes.MAPIProperty;
import org.apache.poi.hsmf.datatypes.Types;
import org.apache.poi.util.LittleEndian;
import org.jspecify.annotations.Nullable;

/** Reads winmail.dat (MS-OXTNEF), in which Outlook packs a mail's body and attachments. */
final class Winmail {
  /** An attached message is an interface identifier of this length and then a winmail.dat. */
  private static final int INTERFACE_ID = 16;

  /** The library's own limit of 1 MB would refuse ordinary bodies and attached messages. */
  private static final int MAX_RECORD = 100 << 20;

  /**
   * Outlook puts this notice in place of an attached message, for programs that cannot open one.
   */
  private static final Pattern NOTICE =
      Pattern.compile("(?s)|.{0,30} MAPI 1\\.0 embedded message.{0,60}");

  static {
    TNEFAttribute.setMaxRecordLength(MAX_RECORD);
    MAPIAttribute.setMaxRecordLength(MAX_RECORD);
  }

  private final HMEFMessage message;
  private final Charset charset;

  private Winmail(HMEFMessage message) {
    this.message = message;
    TNEFAttribute page = message.getMessageAttribute(TNEFProperty.ID_OEMCODEPAGE);
    this.charset =
        CodePages.charset(page == null ? CodePages.WESTERN : LittleEndian.getInt(page.getData()));
  }

  static void read(ReaderInput input, ReadingBuilder out) {
    var bytes = new ByteArrayInputStream(input.bytes());
    Winmail winmail;
    try {
      winmail = new Winmail(new HMEFMessage(bytes));
    } catch (IOException | RuntimeException e) {
      ReaderFaults.rethrowIfOurs(e);
      throw new UnreadableException(
          bytes.available() == 0 ? Failure.TRUNCATED : Failure.MALFORMED, e);
    }
    out.title(winmail.text(MAPIProperty.SUBJECT, TNEFProperty.ID_SUBJECT));
    Set<String> hiddenPictures = winmail.bodies().show(input, out);
    for (Attachment attachment : winmail.message.getAttachments()) {
      String id = winmail.text(attachment.getMAPIAttribute(MAPIProperty.ATTACH_CONTENT_ID));
      if (!InlinePictures.reportIfHidden(id, hiddenPictures, out)) {
        winmail.attach(attachment, out);
      }
    }
  }

  private OutlookBodies bodies() {
    MAPIAttribute html = message.getMessageMAPIAttribute(MAPIProperty.BODY_HTML);
    MAPIAttribute page = message.getMessageMAPIAttribute(MAPIProperty.INTERNET_CPID);
    String type = page == null ? null : OutlookMessage.htmlIn(LittleEndian.getInt(page.getData()));
    return new OutlookBodies(
        text(MAPIProperty.MESSAGE_CLASS, TNEFProperty.ID_MESSAGECLASS),
        html == null || isUnicode(html) ? text(html) : TextDecoder.html(html.getData(), type),
        message.getMessageMAPIAttribute(MAPIProperty.RTF_COMPRESSED) instanceof MAPIRtfAttribute rtf
            ? rtf.getRawData()
            : new byte[0],
        text(MAPIProperty.BODY, TNEFProperty.ID_BODY));
  }

  private void attach(Attachment attachment, ReadingBuilder out) {
    String name =
        OutlookMessage.firstOf(
            text(attachment.getMAPIAttribute(MAPIProperty.ATTACH_LONG_FILENAME)),
            text(attachment.getAttribute(TNEFProperty.ID_ATTACHTITLE)),
            "attachment");
    List<byte[]> files =
        attachment.getAttributes().stream()
            .filter(attribute -> attribute.getProperty() == TNEFProperty.ID_ATTACHDATA)
            .map(TNEFAttribute::getData)
            .collect(Collectors.toCollection(ArrayList::new));
    boolean opaque = false;
    for (MAPIAttribute object : attachment.getMAPIAttributes()) {
      if (object.getProperty().id != MAPIProperty.ATTACH_DATA.id) {
        continue;
      }
      byte[] packed = object.getData();
      if (packed.length > INTERFACE_ID + Integer.BYTES
          && LittleEndian.getInt(packed, INTERFACE_ID) == HMEFMessage.HEADER_SIGNATURE) {
        files.removeIf(file -> NOTICE.matcher(string(file, charset)).matches());
        files.add(Arrays.copyOfRange(packed, INTERFACE_ID, packed.length));
      } else if (object.getType() != Types.BINARY.getId()) {
        opaque = true;
      } else if (files.stream().noneMatch(file -> Arrays.equals(file, packed))) {
        files.add(packed);
      }
    }
    files.forEach(file -> out.member(Member.of(name, null, file)));
    if (opaque || files.isEmpty()) {
      out.remove(RemovalRule.EMBEDDED_OBJECT, name, "OLE object");
    }
  }

  private String text(MAPIProperty property, TNEFProperty older) {
    return OutlookMessage.firstOf(
        text(message.getMessageMAPIAttribute(property)), text(message.getMessageAttribute(older)));
  }

  private String text(@Nullable MAPIAttribute attribute) {
    return attribute == null
        ? ""
        : string(attribute.getData(), isUnicode(attribute) ? StandardCharsets.UTF_16LE : charset);
  }

  private String text(@Nullable TNEFAttribute attribute) {
    return attribute == null ? "" : string(attribute.getData(), charset);
  }

  private static boolean isUnicode(MAPIAttribute attribute) {
    return attribute.getType() == Types.UNICODE_STRING.getId();
  }

  private static String string(byte[] bytes, Charset charset) {
    return new String(bytes, charset).replace("\0", "");
  }
}
