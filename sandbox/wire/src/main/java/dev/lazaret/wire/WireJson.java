package dev.lazaret.wire;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;

/** The JSON inside frames, with limits that bound what one frame's tree can cost its reader. */
public final class WireJson {
  /**
   * This is ten times what a worker puts in a part, and holds a sheet's widest row of 16,384 cells.
   */
  private static final int MAX_TOKENS = 400_000;

  /** Longer spans and removals are sent in pieces. */
  private static final int MAX_STRING = 8 << 20;

  /** The deepest value is a box: part, blocks, table, rows, row, cell, spans, span, box. */
  private static final int MAX_DEPTH = 9;

  public static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxTokenCount(MAX_TOKENS)
                          .maxStringLength(MAX_STRING)
                          .maxNestingDepth(MAX_DEPTH)
                          .maxNameLength(64)
                          .maxNumberLength(32)
                          .build())
                  .build())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .withConfigOverride(
              Box.class, box -> box.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)))
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .build();

  private WireJson() {}
}
