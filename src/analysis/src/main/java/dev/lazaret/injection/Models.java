package dev.lazaret.injection;

import org.jspecify.annotations.Nullable;

/**
 * The models that read sentences beside the rules.
 *
 * @param ownModel reads each sentence that the first stage passes
 * @param endpoint reads only the sentences on which the encoder is in doubt
 */
public record Models(
    @Nullable Encoder encoder, @Nullable SecondOpinion ownModel, @Nullable SecondOpinion endpoint) {
  public static final Models NONE = new Models(null, null, null);

  boolean hasEncoder() {
    return encoder != null && encoder.isAvailable();
  }
}
