package dev.lazaret.fields;

/** How surely a value belongs to its field, from the surest. */
enum Rank {
  /** Its label says that it is another's, as in "your VAT number". */
  EXCLUDED,
  LABEL,
  WEAK_LABEL,
  /** After a full label in the middle of a sentence. */
  IN_SENTENCE,
  PATTERN,
  LAST_LABEL,

  /** Only its place or the arithmetic speaks for it. */
  UNLABELLED,
  /** In a mail's subject, after "the" in a sentence, or an amount that doesn't look like money. */
  DOUBTFUL,
  /** Unknown words follow its label, as in "Total for March", so the arithmetic must confirm it. */
  UNCONFIRMED,
  /** It is not printed, but follows from what is. */
  DERIVED
}
