package dev.lazaret.injection;

import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import java.util.List;

/**
 * Text with its injections cut out and its secrets masked.
 *
 * @param cuts one for each passage; a finding with the action QUARANTINED withholds the document
 * @param notices findings about text that stays: requests, and a detection that ran out of time
 * @param risk from 0 to 1
 */
public record Neutralised<T>(T value, List<Cut> cuts, List<Finding> notices, double risk) {}
