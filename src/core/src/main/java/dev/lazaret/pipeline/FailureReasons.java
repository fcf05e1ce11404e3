package dev.lazaret.pipeline;

import dev.lazaret.document.Reason;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Failure;

/** Gives each failure code a message that states the cause and then the remedy. */
public final class FailureReasons {
  private FailureReasons() {}

  public static Reason of(Failure failure, Limits limits) {
    String message =
        switch (failure) {
          case EMPTY -> "The file is empty. Ask the sender for it again.";
          case UNSUPPORTED_TYPE ->
              "The content is not of a type that Lazaret reads. Ask for it as PDF, an Office file, HTML or text.";
          case PASSWORD ->
              "The file is encrypted and needs a password. Ask the sender for a copy without one.";
          case TRUNCATED ->
              "The file is cut short (truncated). Download it again, or ask the sender for it again.";
          case MALFORMED ->
              "The file is damaged, or is not what it claims to be. Ask the sender to save it again.";
          case AMBIGUOUS_ENCODING ->
              "The text's character encoding cannot be told. Save it as UTF-8.";
          case TOO_LARGE ->
              "The file is larger than the size limit of "
                  + megabytes(limits.bytes())
                  + ". Split it, or raise limits.bytes.";
          case TOO_MANY_PAGES ->
              "The file has more than the limit of "
                  + limits.pages()
                  + " pages. Split it, or raise limits.pages.";
          case TOO_MANY_MEMBERS ->
              "The mail or archive holds more than the limit of "
                  + limits.members()
                  + " files. Split it, or raise limits.members.";
          case TOO_DEEP ->
              "Files are nested deeper than the limit of "
                  + limits.depth()
                  + " levels. Unpack it first, or raise limits.depth.";
          case UNPACKED_TOO_LARGE ->
              "The content unpacks to more than the size limit of "
                  + megabytes(limits.unpackedBytes())
                  + ". Split it, or raise limits.unpacked_bytes.";
          case TOO_COMPLEX ->
              "The file's structure is too deep or too large to read safely. Ask for a simpler copy, such as a PDF.";
          case NEEDS_BROWSER ->
              "Only a browser can tell what this page shows, and none is installed. Run 'lazaret doctor' for the remedy.";
          case ENDLESS_SCRIPT ->
              "A script of the page never came to an end. Ask for a copy without scripts, such as a PDF.";
          case PAGE_NOT_SHOWN ->
              "The page shows nothing, because it stops loading or leaves at once for an address that was not followed. Ask for the address itself, or for a copy.";
          case PAGE_TOO_LARGE ->
              "The page is too large to look through within the limits. Split it, or raise limits.time.";
          case OUT_OF_MEMORY ->
              "Reading the file passed the sandbox's memory limit. Split it, or raise the limit in the sandbox settings.";
          case TIMEOUT ->
              "Reading passed the time limit of "
                  + limits.time()
                  + ". Split the file, or raise limits.time.";
          case STALLED ->
              "Reading stalled before it used its time limit, as on an overloaded machine. Try again.";
          case WORKER_CRASHED ->
              "The sandbox stopped while it read the file. Try again; if it repeats, run 'lazaret doctor'.";
          case REPLY_TOO_LARGE ->
              "The file holds more text than the size limit of one result. Split it.";
          case INTERNAL_ERROR ->
              "Lazaret failed while it read the file, which may be sound. The log shows where; please report it.";
          case REPLY_INVALID ->
              "The sandbox's answer failed its checks, so the file may be hostile. Have a reviewer look at it.";
        };
    return new Reason((failure == Failure.STALLED ? Failure.TIMEOUT : failure).code(), message);
  }

  /** The limit follows from the heap as well as from the settings. */
  public static Reason replyTooLarge(long megabytes) {
    return new Reason(
        Failure.REPLY_TOO_LARGE.code(),
        "The text, with that of the files it came with, takes more than the size limit of "
            + megabytes
            + " MB in memory. Split it, or raise sandbox.reply_megabytes and give the host a heap of five times that (LAZARET_JAVA_OPTIONS=-Xmx...).");
  }

  public static Reason tooLargeForFields(long megabytes) {
    return new Reason(
        Failure.REPLY_TOO_LARGE.code(),
        "Searching this much text for fields needs about "
            + megabytes
            + " MB, which is past the size limit of the host's heap. Read it without a profile, or raise the heap (LAZARET_JAVA_OPTIONS=-Xmx...).");
  }

  private static String megabytes(long bytes) {
    return bytes % (1 << 20) == 0 ? (bytes >> 20) + " MB" : bytes + " bytes";
  }
}
