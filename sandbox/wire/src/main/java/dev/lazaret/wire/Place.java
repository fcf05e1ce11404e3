package dev.lazaret.wire;

import org.jspecify.annotations.Nullable;

/** A position in a file. It holds only numbers, from 1, because names are the author's text. */
public record Place(
    @Nullable Integer page,
    @Nullable Integer slide,
    @Nullable Integer sheet,
    @Nullable Integer row,
    @Nullable Integer column) {

  public static final Place NOWHERE = new Place(null, null, null, null, null);

  public static Place onPage(int page) {
    return new Place(page, null, null, null, null);
  }

  public static Place onSlide(int slide) {
    return new Place(null, slide, null, null, null);
  }

  public static Place onSheet(int sheet) {
    return new Place(null, null, sheet, null, null);
  }

  public Place inCell(int cellRow, int cellColumn) {
    return new Place(page, slide, sheet, cellRow, cellColumn);
  }
}
