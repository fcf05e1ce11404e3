package dev.lazaret.worker.layout;

/** Vertical margins that have collapsed into one. */
record Margin(double largest, double smallest) {
  static final Margin NONE = new Margin(0, 0);

  Margin and(double margin) {
    return new Margin(Math.max(largest, margin), Math.min(smallest, margin));
  }

  Margin and(Margin other) {
    return and(other.largest).and(other.smallest);
  }

  double size() {
    return largest + smallest;
  }
}
