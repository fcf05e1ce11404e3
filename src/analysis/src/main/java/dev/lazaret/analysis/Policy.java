package dev.lazaret.analysis;

import dev.lazaret.document.VerdictTable;
import dev.lazaret.fields.Profile;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.sender.SenderCheck;
import org.jspecify.annotations.Nullable;

/**
 * Everything besides a file that decides its result. One policy serves an arrival and all that is
 * unpacked from it.
 *
 * @param profile the fields to extract, if any
 * @param anyConfirmed usually false, which spares asking about each file and its accounts
 */
public record Policy(
    Neutraliser rules,
    @Nullable Profile profile,
    boolean fieldsOnly,
    SenderCheck senders,
    VerdictTable verdicts,
    Suppliers suppliers,
    ReviewDecisions decisions,
    boolean anyConfirmed) {}
