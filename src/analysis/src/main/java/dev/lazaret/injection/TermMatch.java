package dev.lazaret.injection;

/**
 * A term, or a phrase of terms, in a {@link FoldedText}.
 *
 * @param list the term list's number in the {@link TermLists}
 */
record TermMatch(int list, int start, int end) {}
