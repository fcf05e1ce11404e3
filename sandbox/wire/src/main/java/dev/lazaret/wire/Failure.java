package dev.lazaret.wire;

/**
 * Why a document could not be read. Only the code crosses the wire, and the host words the message.
 */
public enum Failure implements Coded {
  EMPTY,
  UNSUPPORTED_TYPE,
  PASSWORD,
  TRUNCATED,
  MALFORMED,
  AMBIGUOUS_ENCODING,
  TOO_LARGE,
  TOO_MANY_PAGES,
  TOO_MANY_MEMBERS,
  TOO_DEEP,
  UNPACKED_TOO_LARGE,
  TOO_COMPLEX,
  /** The worker has no browser. One that has can read the same bytes. */
  NEEDS_BROWSER,
  ENDLESS_SCRIPT,
  PAGE_TOO_LARGE,
  /** The page stopped loading before it drew anything. */
  PAGE_NOT_SHOWN,
  OUT_OF_MEMORY,
  TIMEOUT,
  /** The backstop in wall time was reached, and the limit of processor time was not. */
  STALLED,
  WORKER_CRASHED,
  /** A fault in a reader, which says nothing about the file. */
  INTERNAL_ERROR,
  REPLY_TOO_LARGE,
  REPLY_INVALID
}
