package dev.lazaret.fields;

/** How surely a value belongs to its field, from the surest. */
enum Rank {
  /** Its label says that it is another's, as in "your VAT number". */
  EXCLUDED,
  LABEL,
  WEAK_LABEL,
  /** After a full label in the middle of a sentence. */
  IN_SENTENCE,
  LAST_LABEL,
  PATTERN,
  /** In a mail's subject, or an amount that doesn't look like money. */
  DOUBTFUL
}
