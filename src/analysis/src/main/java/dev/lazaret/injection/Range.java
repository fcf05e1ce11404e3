package dev.lazaret.injection;

/** Offsets in a text, from the start up to but not including the end. */
record Range(int start, int end) {
  boolean overlaps(Range other) {
    return start < other.end && other.start < end;
  }
}
