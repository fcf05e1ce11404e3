package dev.lazaret.worker.layout;

/** Sizes tables. */
public final class TableLayout {
  /** The most columns that HTML lets a cell span. */
  public static final int MAX_SPAN = 1000;

  private TableLayout() {}
}
