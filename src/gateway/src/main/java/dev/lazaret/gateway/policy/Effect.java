package dev.lazaret.gateway.policy;

import dev.lazaret.wire.Coded;

/** What a tool does, as the operator states it. A server's own annotations count for nothing. */
public enum Effect implements Coded {
  READ,
  /** Changes something inside the company. */
  WRITE,
  /** Carries something out of the company. */
  SEND,
  /** No agent can reach it, even with an approval. */
  HUMAN_ONLY
}
