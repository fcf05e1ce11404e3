/**
 * Holds the text tools that all checks share. {@link dev.lazaret.text.InvisibleCharacters} removes
 * what a person cannot see, {@code Folding} makes spellings comparable, and {@code Lexicon} finds
 * phrases in folded text.
 */
package dev.lazaret.text;
