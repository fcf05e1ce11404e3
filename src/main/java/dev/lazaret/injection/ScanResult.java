package dev.lazaret.injection;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scanned text, as the agent gets it.
 *
 * @param origin always {@code external}, whatever the text says of itself
 * @param reason why the text is withheld, if it is
 * @param text empty if the verdict withholds it
 * @param rules the rule set's digest
 * @param cuts the passages, with those of rules on trial; for reviewers, and never written as JSON
 */
public record ScanResult(
    String origin,
    Verdict verdict,
    @Nullable Reason reason,
    String text,
    List<Finding> findings,
    String rules,
    @JsonIgnore List<Cut> cuts) {}
