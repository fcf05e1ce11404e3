package dev.lazaret.fields;

import dev.lazaret.document.Mail;
import dev.lazaret.payment.Supplier;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.StructuredValue;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What fields are read from.
 *
 * @param blocks visible, neutralised, and with new bank details masked
 * @param values an XML file's leaves, which nothing has scanned yet
 * @param mail the headers, if the document is itself a mail
 * @param supplier whom the enclosing mail claims to be from
 * @param harmless whether a string passes cleaning and the injection scan unchanged
 */
public record FieldSource(
    List<Block> blocks,
    List<StructuredValue> values,
    @Nullable String title,
    @Nullable Mail mail,
    @Nullable Supplier supplier,
    Suppliers suppliers,
    Predicate<String> harmless) {}
