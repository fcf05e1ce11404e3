package dev.lazaret.worker.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.html.HtmlReader;
import dev.lazaret.worker.rtf.RtfReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Walks a MIME message as a mail client does: shows its body and lists its attachments. */
final class MimeMessage {
  private static final Set<String> SHOWN =
      Set.of(
          "text/plain",
          "text/html",
          "text/enriched",
          "text/richtext",
          "text/rtf",
          "message/delivery-status",
          "message/global-delivery-status",
          "message/disposition-notification",
          "message/feedback-report");
  private static final Pattern PAGE_RESOURCE =
      Pattern.compile("(image|font|audio|video)/.*|.*(font|woff).*");
  private static final Pattern ROUTINE_PREAMBLE =
      Pattern.compile("(?is)[\\s-]*+|.{0,60}\\b(mime|multi-?part)\\b.{0,200}");
  private static final Pattern BEFORE_HEADERS = Pattern.compile("(?:\u00ef\u00bb\u00bf)?\\s*+");

  /** Apple Mail saves a message between a line with its length and a property list. */
  private static final Pattern APPLE_LENGTH = Pattern.compile("(\\d{1,9}) *\\n");

  /** Each signature's content is a copy, so nested ones would multiply the mail in memory. */
  private static final int MAX_SIGNATURES = 20;

  private final ReaderInput input;
  private final ReadingBuilder out;
  private @Nullable MimePart cutPart;
  private final Set<String> hiddenPictures = new HashSet<>();
  private int unnamed;
  private int signatures;

  MimeMessage(ReaderInput input, ReadingBuilder out) {
    this.input = input;
    this.out = out;
  }

  void read() throws IOException {
    byte[] source = asSent(input.bytes());
    MimePart message = MimePart.parse(source);
    out.title(HeaderText.decode(message.headers.first("subject")));
    out.mail(ListedHeaders.of(message.headers));
    ListedHeaders.reportOthers(message.headers, out);
    cutPart = message.cutPart(source);
    show(message);
    reportOutside(message);
    if (cutPart != null) {
      out.remove(RemovalRule.UNREADABLE_PART, "", "the mail ends before its closing boundary");
    }
  }

  /** Undoes what an editor does to a saved mail: UTF-16, a byte order mark, other line ends. */
  static byte[] asSent(byte[] saved) {
    String source = new String(TextDecoder.asciiCompatible(saved), ISO_8859_1);
    source = BEFORE_HEADERS.matcher(source).replaceFirst("");
    Matcher length = APPLE_LENGTH.matcher(source);
    if (length.lookingAt()) {
      source =
          source.substring(
              length.end(),
              Math.min(source.length(), length.end() + Integer.parseInt(length.group(1))));
    }
    source = source.indexOf('\n') < 0 ? source.replace('\r', '\n') : source;
    return source.getBytes(ISO_8859_1);
  }

  private void show(MimePart part) {
    if (part.isMultipart()) {
      showParts(part);
    } else if (part.type().endsWith("pkcs7-mime")) {
      showSigned(part);
    } else if (isBody(part)) {
      showBody(part);
    } else if (part.type().equals("message/external-body") && part.fileName().isEmpty()) {
      out.remove(RemovalRule.EXTERNAL_REFERENCE, part.headers.first("content-type"), part.type());
    } else {
      attach(part);
    }
  }

  /**
   * An encrypted part cannot be read. A signed one holds a MIME entity, or a file such as an
   * invoice.
   */
  private void showSigned(MimePart part) {
    byte[] content = SignedData.content(part.content());
    String name = part.fileName().replaceFirst("(?i)\\.p7m$", "");
    if (content == null || ++signatures > MAX_SIGNATURES) {
      out.remove(RemovalRule.UNSUPPORTED_PART, "", "S/MIME");
    } else if (name.contains(".")) {
      out.member(Member.of(name, null, content));
    } else {
      try {
        MimePart signed = MimePart.parse(content);
        show(signed);
        reportOutside(signed);
      } catch (IOException e) {
        throw new UnreadableException(Failure.MALFORMED, e);
      }
    }
  }

  private static boolean isBody(MimePart part) {
    return SHOWN.contains(part.type()) && !part.isAttachment();
  }

  private void showBody(MimePart part) {
    switch (part.type()) {
      case "text/html" -> showHtml(part.text());
      case "text/rtf" -> RtfReader.readMailBody(part.content(), this::showHtml, out);
      case "text/enriched", "text/richtext" ->
          HtmlReader.readMailBody(EnrichedText.asHtml(part.text()), input, out);
      default -> {
        boolean flowed =
            part.headers.parameter("content-type", "format").equalsIgnoreCase("flowed");
        boolean deleteSpace =
            part.headers.parameter("content-type", "delsp").equalsIgnoreCase("yes");
        String text = Uuencoding.withoutFiles(part.text(), out);
        PlainBody.add(flowed ? PlainBody.unflow(text, deleteSpace) : text, out);
      }
    }
  }

  private void showHtml(String html) {
    HtmlReader.readMailBody(html, input, out);
    hiddenPictures.addAll(InlinePictures.hiddenIn(html, input));
  }

  private boolean isHiddenPicture(MimePart part) {
    return hiddenPictures.contains(part.headers.first("content-id"))
        && !part.headers.keyword("content-disposition").equals("attachment");
  }

  private void showParts(MimePart multipart) {
    List<MimePart> parts = multipart.children;
    if (parts.isEmpty()) {
      return;
    }
    switch (multipart.type()) {
      case "multipart/alternative" -> showAlternative(parts);
      case "multipart/related" -> showRelated(multipart);
      case "multipart/encrypted" -> out.remove(RemovalRule.UNSUPPORTED_PART, "", "encrypted");
      default -> parts.forEach(this::show);
    }
  }

  /** Reports the text that belongs to no part, at every depth, whether that is shown or not. */
  private void reportOutside(MimePart part) {
    part.children.forEach(this::reportOutside);
    for (String text : part.outside) {
      if (part.children.isEmpty() && !text.isBlank()) {
        out.remove(RemovalRule.UNREADABLE_PART, text, "no boundary");
      } else if (!ROUTINE_PREAMBLE.matcher(text).matches()) {
        out.remove(RemovalRule.OUTSIDE_BODY, text, "preamble or epilogue");
      }
    }
  }

  /**
   * Shows the HTML version wherever it stands, as clients do. Of equal versions, the last is shown.
   */
  private void showAlternative(List<MimePart> parts) {
    MimePart chosen =
        parts.stream()
            .sorted(Comparator.comparingInt(MimeMessage::richness))
            .reduce((poorer, richer) -> richer)
            .orElseThrow();
    var alternatives = new Alternatives(out);
    show(chosen);
    for (MimePart other :
        parts.stream().filter(part -> part != chosen).flatMap(MimePart::leaves).toList()) {
      boolean isVersion =
          other.type().startsWith("text/")
              && !other.type().equals("text/calendar")
              && !other.isAttachment();
      if (!isVersion) {
        attach(other);
      } else if (other.type().contains("html")) {
        alternatives.compareHtml(other.text(), other.type());
      } else {
        boolean deleteSpace =
            other.headers.parameter("content-type", "delsp").equalsIgnoreCase("yes");
        alternatives.compare(
            deleteSpace ? PlainBody.unflow(other.text(), true) : other.text(), other.type());
      }
    }
  }

  private static int richness(MimePart part) {
    return part.leaves()
        .filter(MimeMessage::isBody)
        .mapToInt(leaf -> leaf.type().equals("text/html") ? 2 : 1)
        .max()
        .orElse(0);
  }

  /** Only the root is shown; the other parts are its pictures, style sheets and frames. */
  private void showRelated(MimePart related) {
    String start = related.headers.parameter("content-type", "start");
    MimePart root =
        related.children.stream()
            .filter(part -> !start.isEmpty() && part.headers.first("content-id").equals(start))
            .findFirst()
            .orElse(related.children.get(0));
    List<MimePart> resources =
        related.children.stream()
            .filter(part -> part != root)
            .flatMap(MimePart::leaves)
            .collect(Collectors.toCollection(ArrayList::new));
    if (root.type().equals("text/html")) {
      showHtml(PackedStyleSheets.inline(root.text(), resources));
    } else {
      show(root);
    }
    resources.forEach(this::takeResource);
  }

  /** Reports a resource of the page as a removal, and treats any other part as an attachment. */
  private void takeResource(MimePart resource) {
    String type = resource.type();
    String location = resource.headers.first("content-location");
    String id = resource.headers.first("content-id");
    if (isHiddenPicture(resource)) {
      out.remove(RemovalRule.NOT_DISPLAYED, id, "inline picture");
    } else if (resource.isAttachment()) {
      attach(resource);
    } else if (SHOWN.contains(type) || type.equals("text/css")) {
      out.remove(RemovalRule.OUTSIDE_BODY, resource.text(), "related part");
    } else if (type.endsWith("script") && !type.endsWith("postscript")) {
      out.remove(RemovalRule.SCRIPT, resource.text(), "related part");
    } else if (!location.isEmpty() && id.isEmpty() && PAGE_RESOURCE.matcher(type).matches()) {
      out.remove(RemovalRule.EMBEDDED_OBJECT, location, type);
    } else {
      attach(resource);
    }
  }

  private void attach(MimePart part) {
    if (part.isSignatureOrIcon()) {
      return;
    }
    boolean isMessage = part.type().matches("message/(rfc822|global)|text/rfc822-headers");
    String name = part.fileName();
    if (name.isEmpty()) {
      String ending = isMessage ? ".eml" : part.type().equals("text/calendar") ? ".ics" : "";
      name = (isMessage ? "message-" : "attachment-") + ++unnamed + ending;
    }
    if (part == cutPart && !endsWithLine()) {
      out.member(Member.failed(name, Failure.TRUNCATED));
    } else {
      String type = isMessage ? Format.EML.mediaType() : part.declaredType();
      out.member(Member.of(name, type, part.content()));
    }
  }

  /** Some senders only forget the closing boundary; a transfer that breaks off ends mid-line. */
  private boolean endsWithLine() {
    return input.bytes()[input.bytes().length - 1] == '\n';
  }
}
