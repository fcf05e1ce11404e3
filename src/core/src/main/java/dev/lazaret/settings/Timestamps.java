package dev.lazaret.settings;

import dev.lazaret.error.UsageException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;

/** Reads a point in time. A date alone is the start of that day in UTC. */
public final class Timestamps {
  private Timestamps() {}

  public static Instant parse(String text) {
    try {
      return text.contains("T")
          ? OffsetDateTime.parse(text).toInstant()
          : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
    } catch (DateTimeParseException e) {
      throw new UsageException("Write a date like 2026-03-14 or 2026-03-14T09:30:00Z.", e);
    }
  }
}
