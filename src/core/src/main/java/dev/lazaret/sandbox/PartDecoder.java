package dev.lazaret.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Coded;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Inflated;
import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.PackedRow;
import dev.lazaret.wire.PageNotes;
import dev.lazaret.wire.Part;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.wire.StructuredValue;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds fresh records from parts that have passed the schema. It is written out, as data binding
 * would keep three times the memory for each table cell. An unknown code or a missing key is an
 * IllegalArgumentException.
 */
final class PartDecoder {
  private static final Function<String, Part> PARTS = codes(Part.values());
  private static final Function<String, RemovalRule> RULES = codes(RemovalRule.values());
  private static final Function<String, Extra> EXTRAS = codes(Extra.values());
  private static final Function<String, Failure> FAILURES = codes(Failure.values());
  private static final Function<String, Format> FORMATS = codes(Format.values());
  private static final Function<String, TextFormat> TEXT_FORMATS = codes(TextFormat.values());
  private static final Function<String, SpanStyle> STYLES = codes(SpanStyle.values());

  private PartDecoder() {}

  static Part kind(JsonNode part) {
    return PARTS.apply(part.fieldNames().next());
  }

  static Block block(JsonNode node) {
    Place place = place(node.required("place"));
    String type = text(node, "type");
    if (type.equals("table")) {
      return new Block.Table(
          list(node.required("rows"), row -> PackedRow.of(list(row, PartDecoder::cell))),
          place,
          optional(node, "headed", JsonNode::booleanValue));
    }
    List<Span> spans = list(node.required("spans"), PartDecoder::span);
    return switch (type) {
      case "heading" -> new Block.Heading(number(node, "level"), spans, place);
      case "paragraph" -> new Block.Paragraph(spans, place);
      case "list-item" ->
          new Block.ListItem(
              number(node, "depth"), optional(node, "number", JsonNode::intValue), spans, place);
      case "quote" -> new Block.Quote(spans, place);
      case "code" -> new Block.Code(spans, place);
      case "aside" -> new Block.Aside(EXTRAS.apply(text(node, "kind")), spans, place);
      case "verbatim" -> new Block.Verbatim(spans, place);
      default -> throw new IllegalArgumentException("an unknown type of block");
    };
  }

  static Removal removal(JsonNode node) {
    return new Removal(
        RULES.apply(text(node, "rule")),
        place(node.required("place")),
        number(node, "block"),
        text(node, "text"),
        text(node, "cause"),
        optional(node, "box", PartDecoder::box));
  }

  static StructuredValue value(JsonNode node) {
    return new StructuredValue(
        text(node, "path"), text(node, "text"), flag(node, "visible"), number(node, "block"));
  }

  static Part.MemberHead member(JsonNode node) {
    return new Part.MemberHead(
        text(node, "name"),
        node.path("declared_type").textValue(),
        optional(node, "failure", code -> FAILURES.apply(code.textValue())));
  }

  static Part.PictureHead picture(JsonNode node) {
    return new Part.PictureHead(
        number(node, "page"),
        node.required("width_points").floatValue(),
        node.required("height_points").floatValue(),
        number(node, "width"),
        number(node, "height"));
  }

  static Part.Summary summary(JsonNode node) {
    return new Part.Summary(
        FORMATS.apply(text(node, "format")),
        TEXT_FORMATS.apply(text(node, "text_format")),
        node.path("title").textValue(),
        optional(node, "mail", PartDecoder::mail),
        flag(node, "visibility_partial"),
        flag(node, "ocr"),
        inflated(node.path("inflated")),
        optional(node, "page", PartDecoder::pageNotes));
  }

  private static PageNotes pageNotes(JsonNode node) {
    return new PageNotes(
        number(node, "missing_resources"),
        number(node, "collapsed_sections"),
        flag(node, "consent_dismissed"),
        flag(node, "sign_in"));
  }

  private static Inflated inflated(JsonNode node) {
    return new Inflated(
        node.path("largest").longValue(),
        node.path("total").longValue(),
        node.path("parts").intValue());
  }

  static Reply.Failed failed(JsonNode node) {
    return new Reply.Failed(
        FAILURES.apply(text(node, "failure")),
        optional(node, "format", code -> FORMATS.apply(code.textValue())),
        node.path("fault").textValue());
  }

  static <T> List<T> list(JsonNode array, Function<JsonNode, T> decoder) {
    if (array.size() == 1) {
      return List.of(decoder.apply(array.get(0)));
    }
    List<T> items = new ArrayList<>(array.size());
    array.forEach(item -> items.add(decoder.apply(item)));
    return List.copyOf(items);
  }

  private static MailHeader mail(JsonNode node) {
    return new MailHeader(
        optional(node, "from", PartDecoder::mailbox),
        list(node.required("to"), PartDecoder::mailbox),
        list(node.required("cc"), PartDecoder::mailbox),
        list(node.required("reply_to"), PartDecoder::mailbox),
        node.path("date").textValue(),
        node.path("message_id").textValue(),
        node.path("in_reply_to").textValue(),
        list(node.required("references"), JsonNode::textValue),
        list(node.required("authentication_results"), JsonNode::textValue));
  }

  private static MailHeader.Mailbox mailbox(JsonNode node) {
    return new MailHeader.Mailbox(node.path("name").textValue(), node.path("address").textValue());
  }

  private static Cell cell(JsonNode node) {
    return new Cell(
        list(node.required("spans"), PartDecoder::span),
        number(node, "columns"),
        number(node, "rows"));
  }

  private static Span span(JsonNode node) {
    return new Span(
        text(node, "text"),
        node.path("link").textValue(),
        optional(node, "box", PartDecoder::box),
        STYLES.apply(node.path("style").asText(SpanStyle.PLAIN.code())));
  }

  private static Box box(JsonNode node) {
    return new Box(
        node.get(0).floatValue(),
        node.get(1).floatValue(),
        node.get(2).floatValue(),
        node.get(3).floatValue());
  }

  private static Place place(JsonNode node) {
    return node.isEmpty()
        ? Place.NOWHERE
        : new Place(
            optional(node, "page", JsonNode::intValue),
            optional(node, "slide", JsonNode::intValue),
            optional(node, "sheet", JsonNode::intValue),
            optional(node, "row", JsonNode::intValue),
            optional(node, "column", JsonNode::intValue));
  }

  private static String text(JsonNode node, String key) {
    return node.required(key).textValue();
  }

  private static int number(JsonNode node, String key) {
    return node.required(key).intValue();
  }

  private static boolean flag(JsonNode node, String key) {
    return node.required(key).booleanValue();
  }

  private static <T> @Nullable T optional(
      JsonNode node, String key, Function<JsonNode, T> decoder) {
    JsonNode value = node.get(key);
    return value == null ? null : decoder.apply(value);
  }

  private static <T extends Coded> Function<String, T> codes(T[] constants) {
    Map<String, T> byCode =
        Arrays.stream(constants).collect(Collectors.toMap(Coded::code, Function.identity()));
    return code -> {
      T constant = byCode.get(code);
      if (constant == null) {
        throw new IllegalArgumentException("an unknown code");
      }
      return constant;
    };
  }
}
