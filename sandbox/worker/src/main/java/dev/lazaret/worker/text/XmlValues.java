package dev.lazaret.worker.text;

import dev.lazaret.wire.StructuredValue;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Hands the host an XML document's leaves and attributes by path, to extract fields from. */
public final class XmlValues {
  /** An invoice line has about 25 values, so this is an invoice of 2,000 lines. */
  private static final int MAX_BUSINESS_VALUES = 50_000;

  private static final int MAX_OTHER_VALUES = 2_000;

  /** A longer value is an embedded file or prose, and no field. */
  private static final int MAX_VALUE_LENGTH = 4_000;

  private static final int MAX_PATH_LENGTH = 1_000;

  private static final Pattern BUSINESS_ROOT =
      Pattern.compile("(?i)ubl|uncefact|ferd|invoice|fattura|factura|order|quotation|creditnote");

  private final List<StructuredValue> values = new ArrayList<>();
  private final boolean visible;
  private final int limit;

  private XmlValues(boolean visible, int limit) {
    this.visible = visible;
    this.limit = limit;
  }

  /**
   * Adds every value of the document, or none if it has more than the limit for its kind.
   *
   * @throws dev.lazaret.worker.UnreadableException if the XML is not well formed
   */
  public static void emit(byte[] xml, boolean visible, ReadingBuilder out) {
    emit(GenericXmlParser.parse(xml, null, (rule, text) -> {}), visible, child -> 0, out);
  }

  /** Adds a parsed document's values. {@code blockOf} gives the block of each child of the root. */
  static void emit(Xml root, boolean visible, ToIntFunction<Xml> blockOf, ReadingBuilder out) {
    boolean business = BUSINESS_ROOT.matcher(root.namespace() + " " + root.name()).find();
    var found = new XmlValues(visible, business ? MAX_BUSINESS_VALUES : MAX_OTHER_VALUES);
    found.visit(root, "/" + root.name() + "[1]", 0, blockOf);
    // Over the limit nothing is added, since half of an invoice's lines would be taken for all.
    if (found.values.size() <= found.limit) {
      found.values.forEach(out::value);
    }
  }

  private void visit(Xml element, String path, int block, ToIntFunction<Xml> blockOf) {
    if (values.size() > limit || path.length() > MAX_PATH_LENGTH) {
      return;
    }
    if (element.isLeaf()) {
      add(path, element.text(), block);
    }
    element.attributes().forEach(each -> add(path + "/@" + each.getKey(), each.getValue(), block));
    Map<String, Integer> positions = new HashMap<>();
    for (Xml child : element.elements()) {
      int position = positions.merge(child.name(), 1, Integer::sum);
      int childBlock = blockOf.applyAsInt(child);
      visit(child, path + "/" + child.name() + "[" + position + "]", childBlock, any -> childBlock);
    }
  }

  private void add(String path, String text, int block) {
    if (!text.isBlank() && text.length() <= MAX_VALUE_LENGTH) {
      values.add(new StructuredValue(path, text.strip(), visible, block));
    }
  }
}
