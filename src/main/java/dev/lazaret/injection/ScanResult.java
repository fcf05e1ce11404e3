package dev.lazaret.injection;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Verdict;
import java.util.List;

/**
 * A scanned text, as the agent gets it.
 *
 * @param origin always {@code external}, whatever the text says of itself
 * @param text empty if the verdict withholds it
 * @param rules the rule set's digest
 * @param cuts the passages, with those of rules on trial; for reviewers, and never written as JSON
 */
public record ScanResult(
    String origin,
    Verdict verdict,
    String text,
    List<Finding> findings,
    String rules,
    @JsonIgnore List<Cut> cuts) {}
