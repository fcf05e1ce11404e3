package dev.lazaret.document;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An unverified request to change where money goes, for the review queue.
 *
 * @param supplier the operator's id for the supplier, where one matched
 * @param details the new account details as written; masked in what the agent gets
 * @param passage the words that ask for the change
 */
public record PaymentChange(
    String rule, @Nullable String supplier, List<String> details, String passage) {}
