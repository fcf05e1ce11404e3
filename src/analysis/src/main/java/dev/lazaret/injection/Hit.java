package dev.lazaret.injection;

/**
 * A term, or a phrase of terms, in a {@link View}.
 *
 * @param list the term list's number in the {@link Lexicon}
 */
record Hit(int list, int start, int end) {}
