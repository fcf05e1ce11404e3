package dev.lazaret.document;

import org.jspecify.annotations.Nullable;

/**
 * What the host itself observed of a document's source. Exceptions and trust depend only on this.
 *
 * @param host the host that was dialled
 * @param senderDomain the From domain, if the operator's own server reported an aligned DMARC pass
 */
public record ObservedSource(
    Channel channel, @Nullable String host, @Nullable String senderDomain) {
  public static ObservedSource through(Channel channel) {
    return new ObservedSource(channel, null, null);
  }
}
