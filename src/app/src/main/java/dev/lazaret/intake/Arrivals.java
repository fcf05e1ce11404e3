package dev.lazaret.intake;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.pipeline.FailureReasons;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.OutsideBytes;
import java.io.IOException;
import java.io.InputStream;

/** Reads a stream into an arrival. */
public final class Arrivals {
  private Arrivals() {}

  /** Reads to the end or to the size limit, past which the arrival is a refusal. */
  public static Arrival read(
      Channel channel, String name, InputStream in, Context context, Limits limits)
      throws IOException {
    try {
      return Arrival.of(channel, name, OutsideBytes.read(in, limits.bytes()), context);
    } catch (OutsideBytes.TooLarge e) {
      return tooLarge(channel, name, context, limits);
    }
  }

  public static Arrival tooLarge(Channel channel, String name, Context context, Limits limits) {
    return Arrival.refused(channel, name, context, FailureReasons.of(Failure.TOO_LARGE, limits));
  }
}
