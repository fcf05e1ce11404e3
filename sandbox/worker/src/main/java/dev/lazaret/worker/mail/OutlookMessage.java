package dev.lazaret.worker.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.MailHeader.Mailbox;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.rtf.CodePages;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.poi.hsmf.MAPIMessage;
import org.apache.poi.hsmf.datatypes.AttachmentChunks;
import org.apache.poi.hsmf.datatypes.ByteChunk;
import org.apache.poi.hsmf.datatypes.Chunk;
import org.apache.poi.hsmf.datatypes.Chunks;
import org.apache.poi.hsmf.datatypes.MAPIProperty;
import org.apache.poi.hsmf.datatypes.PropertyValue;
import org.apache.poi.hsmf.datatypes.RecipientChunks;
import org.apache.poi.hsmf.datatypes.StringChunk;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.EntryUtils;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jspecify.annotations.Nullable;

/** Reads an Outlook .msg file (MS-OXMSG). */
final class OutlookMessage {
  private static final String PROPERTIES = "__properties_version1.0";

  /** The header of the properties stream is this long in an attached message, and 32 in a file. */
  private static final int ATTACHED_HEADER = 24;

  private static final int FILE_HEADER = 32;
  private static final int SENDER_SMTP_ADDRESS = 0x5d01;
  private static final int REPRESENTED_SMTP_ADDRESS = 0x5d02;
  private static final int TO = 1;
  private static final int CC = 2;

  private final MAPIMessage message;
  private final Chunks main;

  private OutlookMessage(MAPIMessage message) {
    this.message = message;
    this.main = message.getMainChunks();
  }

  static void read(ReaderInput input, ReadingBuilder out) throws IOException {
    try (var message = new MAPIMessage(new ByteArrayInputStream(input.bytes()))) {
      message.guess7BitEncoding();
      var reader = new OutlookMessage(message);
      out.title(text(reader.main.getSubjectChunk()));
      out.mail(reader.header());
      Set<String> hiddenPictures = reader.bodies().show(input, out);
      for (AttachmentChunks attachment : message.getAttachmentFiles()) {
        if (!InlinePictures.reportIfHidden(
            text(attachment.getAttachContentId()), hiddenPictures, out)) {
          attach(attachment, out);
        }
      }
    }
  }

  private OutlookBodies bodies() {
    ByteChunk html = main.getHtmlBodyChunkBinary();
    ByteChunk rtf = main.getRtfBodyChunk();
    Object codePage = value(main.getProperties(), MAPIProperty.INTERNET_CPID);
    return new OutlookBodies(
        property(MAPIProperty.MESSAGE_CLASS.id),
        html == null
            ? text(main.getHtmlBodyChunkString())
            : TextDecoder.html(
                html.getValue(), codePage instanceof Integer page ? htmlIn(page) : null),
        rtf == null ? new byte[0] : rtf.getValue(),
        text(main.getTextBodyChunk()));
  }

  static String htmlIn(int codePage) {
    return "text/html; charset=" + CodePages.charset(codePage).name();
  }

  /** Outlook shows its own properties; the transport headers, if it kept them, add the rest. */
  private MailHeader header() throws IOException {
    String transport = text(main.getMessageHeaders()).stripLeading().split("\\r?\\n\\r?\\n", 2)[0];
    MailHeader sent =
        ListedHeaders.of(MimePart.parse((transport + "\n\n").getBytes(UTF_8)).headers);
    Mailbox sentFrom = sent.from();
    String address =
        Stream.of(
                property(REPRESENTED_SMTP_ADDRESS),
                property(MAPIProperty.SENT_REPRESENTING_EMAIL_ADDRESS.id),
                property(SENDER_SMTP_ADDRESS),
                property(MAPIProperty.SENDER_EMAIL_ADDRESS.id),
                sentFrom == null ? "" : Objects.toString(sentFrom.address(), ""))
            .filter(each -> each.contains("@") && !each.startsWith("/"))
            .findFirst()
            .orElse("");
    String name =
        firstOf(property(MAPIProperty.SENT_REPRESENTING_NAME.id), text(main.getDisplayFromChunk()));
    return new MailHeader(
        (name + address).isEmpty() ? sentFrom : ListedHeaders.mailbox(name, address),
        recipients(TO),
        recipients(CC),
        sent.replyTo(),
        sent.date() == null ? submitted() : sent.date(),
        identifier(MAPIProperty.INTERNET_MESSAGE_ID, sent.messageId()),
        identifier(MAPIProperty.IN_REPLY_TO_ID, sent.inReplyTo()),
        sent.references(),
        sent.authenticationResults());
  }

  private @Nullable String identifier(MAPIProperty property, @Nullable String otherwise) {
    return ListedHeaders.identifiers(property(property.id)).stream().findFirst().orElse(otherwise);
  }

  private @Nullable String submitted() {
    return value(main.getProperties(), MAPIProperty.CLIENT_SUBMIT_TIME) instanceof Calendar time
        ? ListedHeaders.iso(time.toInstant(), ZoneOffset.UTC)
        : null;
  }

  private List<Mailbox> recipients(int kind) {
    return Arrays.stream(message.getRecipientDetailsChunks())
        .filter(recipient -> kindOf(recipient) == kind)
        .map(
            recipient ->
                ListedHeaders.mailbox(
                    Objects.toString(recipient.getRecipientName(), ""),
                    Objects.toString(recipient.getRecipientEmailAddress(), "")))
        .toList();
  }

  private static int kindOf(RecipientChunks recipient) {
    return value(recipient.getProperties(), MAPIProperty.RECIPIENT_TYPE) instanceof Integer kind
        ? kind & 0xf
        : TO;
  }

  private static @Nullable Object value(
      Map<MAPIProperty, List<PropertyValue>> properties, MAPIProperty property) {
    List<PropertyValue> values = properties.get(property);
    return values == null || values.isEmpty() ? null : values.get(0).getValue();
  }

  private String property(int id) {
    for (Chunk chunk : main.getChunks()) {
      if (chunk.getChunkId() == id && chunk instanceof StringChunk string) {
        return text(string);
      }
    }
    return "";
  }

  private static String text(@Nullable StringChunk chunk) {
    return chunk == null || chunk.getValue() == null ? "" : chunk.getValue().replace("\0", "");
  }

  static String firstOf(String... texts) {
    return Stream.of(texts).filter(text -> !text.isBlank()).findFirst().orElse("");
  }

  private static void attach(AttachmentChunks attachment, ReadingBuilder out) {
    String name =
        firstOf(
            text(attachment.getAttachLongFileName()),
            text(attachment.getAttachFileName()),
            text(attachment.getAttachDisplayName()),
            "attachment");
    if (attachment.getAttachData() != null) {
      String type = text(attachment.getAttachMimeTag());
      // Outlook keeps a signed mail whole, as its only attachment.
      type = type.equals("multipart/signed") ? Format.EML.mediaType() : type;
      out.member(
          Member.of(name, type.isEmpty() ? null : type, attachment.getAttachData().getValue()));
    } else if (attachment.getAttachmentDirectory() == null) {
      out.remove(RemovalRule.EXTERNAL_REFERENCE, name, "linked attachment");
    } else if (attachment.getAttachmentDirectory().getDirectory().hasEntry(PROPERTIES)) {
      out.member(asFile(name, attachment.getAttachmentDirectory().getDirectory()));
    } else {
      out.remove(RemovalRule.EMBEDDED_OBJECT, name, "OLE object");
    }
  }

  /** An attached message is a folder of this file; it is copied into a file of its own. */
  private static Member asFile(String name, DirectoryNode folder) {
    try (var file = new POIFSFileSystem();
        InputStream properties = folder.createDocumentInputStream(PROPERTIES)) {
      EntryUtils.copyNodes(folder, file.getRoot());
      var widened = new ByteArrayOutputStream();
      widened.write(Arrays.copyOf(properties.readNBytes(ATTACHED_HEADER), FILE_HEADER));
      properties.transferTo(widened);
      file.createOrUpdateDocument(new ByteArrayInputStream(widened.toByteArray()), PROPERTIES);
      var bytes = new ByteArrayOutputStream();
      file.writeFilesystem(bytes);
      String fileName = name.endsWith(".msg") ? name : name + ".msg";
      return Member.of(fileName, Format.MSG.mediaType(), bytes.toByteArray());
    } catch (IOException | RuntimeException e) {
      ReaderFaults.rethrowIfOurs(e);
      return Member.failed(name, Failure.MALFORMED);
    }
  }
}
