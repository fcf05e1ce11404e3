package dev.lazaret.gateway.mail;

import java.util.regex.Pattern;

/** Keeps out of a mail what an approver could not see, and what could add a header. */
final class MailText {
  /**
   * Joiners and the emoji selector belong to some scripts, so one may follow a character of those.
   */
  private static final Pattern JOINER =
      Pattern.compile(
          "(?<=[\\p{L}\\p{M}\\p{So}\\p{Sk}&&[^\\x00-\\u052f]])(?:\\ufe0f\\u200d?|[\\u200c\\u200d])");

  private static final Pattern UNSEEN =
      Pattern.compile(
          "[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Co}\\p{Zl}\\p{Zp}\\u034f\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u3164\\uffa0"
              + "\\ufe00-\\ufe0f\\x{e0000}-\\x{e0fff}&&[^\\n\\t]]");

  /** A mail program would show other words than these (RFC 2047). */
  private static final Pattern ENCODED_WORD = Pattern.compile("=\\?[^?]*+\\?[bBqQ]\\?");

  /** Selectors are marks themselves, so a run of them would pass as joiners. */
  private static final Pattern JOINER_RUN = Pattern.compile("\\ufe0f[\\ufe0f\\u200c]");

  private MailText() {}

  static String withLineFeeds(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  static boolean isVisible(String text) {
    return !JOINER_RUN.matcher(text).find()
        && !UNSEEN.matcher(JOINER.matcher(text).replaceAll("")).find();
  }

  static boolean isLine(String text) {
    return isVisible(text) && text.indexOf('\n') < 0 && !ENCODED_WORD.matcher(text).find();
  }
}
