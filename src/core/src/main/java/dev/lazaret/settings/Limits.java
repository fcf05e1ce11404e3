package dev.lazaret.settings;

import dev.lazaret.wire.Allowance;

/**
 * What one arrival may cost, with all that is unpacked from it. The defaults lie above what people
 * really send.
 *
 * @param time for each file in its sandbox
 */
public record Limits(
    long bytes, int pages, int depth, int members, long unpackedBytes, TimeSpan time) {
  public static final Limits DEFAULT =
      new Limits(50L << 20, 2_000, 10, 1_000, 250L << 20, TimeSpan.parse("60s"));

  public static Limits from(Settings settings) {
    return settings.section("limits", Limits.class, DEFAULT);
  }

  /** The allowance of a file from which nothing has been unpacked yet. */
  public Allowance allowance() {
    return new Allowance(pages, members, unpackedBytes, time.duration().toMillis());
  }
}
