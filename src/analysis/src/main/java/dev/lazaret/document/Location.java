package dev.lazaret.document;

import dev.lazaret.wire.Coded;
import dev.lazaret.wire.Place;
import org.jspecify.annotations.Nullable;

/** A place in a document. Blocks count from 0 and the rest from 1. */
public record Location(
    @Nullable Part part,
    @Nullable Integer block,
    @Nullable Integer page,
    @Nullable Integer slide,
    @Nullable Integer sheet,
    @Nullable Integer row,
    @Nullable Integer column) {

  /** An outside string that is not in the body. */
  public enum Part implements Coded {
    TITLE,
    NAME,
    HEADER,
    FIELD
  }

  public static Location of(int block, Place place) {
    return new Location(
        null, block, place.page(), place.slide(), place.sheet(), place.row(), place.column());
  }

  public static Location in(Part part) {
    return new Location(part, null, null, null, null, null, null);
  }
}
