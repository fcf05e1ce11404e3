package dev.lazaret.intake;

import dev.lazaret.document.IngestOptions;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.ReadOptions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The key {@code read} of a mailbox or folder: what {@code ingest} takes as options. */
public record ReadSettings(
    @Nullable String profile,
    boolean fieldsOnly,
    @Nullable String ocr,
    @Nullable List<String> include) {
  public static IngestOptions options(@Nullable ReadSettings read) {
    if (read == null) {
      return IngestOptions.DEFAULT;
    }
    List<String> wanted = Objects.requireNonNullElse(read.include, List.of());
    Set<Extra> extras =
        wanted.stream().flatMap(code -> Extra.withCode(code).stream()).collect(Collectors.toSet());
    return new IngestOptions(
        new ReadOptions(extras, false, read.ocr == null || read.ocr.equals("auto"), List.of()),
        read.profile,
        read.fieldsOnly,
        IngestOptions.Isolation.DOCUMENT);
  }
}
