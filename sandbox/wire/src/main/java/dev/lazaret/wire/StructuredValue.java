package dev.lazaret.wire;

/**
 * A leaf or attribute of an XML file, in document order.
 *
 * @param path local names from the root, with the position from 1 among same-named siblings, such
 *     as {@code /Invoice[1]/InvoiceLine[2]/Price[1]/PriceAmount[1]/@currencyID}
 * @param visible false for XML embedded in a PDF, which a person does not see
 * @param block the index of the block that shows it, or 0
 */
public record StructuredValue(String path, String text, boolean visible, int block) {}
