package dev.lazaret.gateway.mail;

import dev.lazaret.access.CanonicalNames;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one mail address in the only form that is safe in an SMTP command and in a header. */
final class MailAddresses {
  private static final Pattern NAMED = Pattern.compile("([^<>@\\p{Cc}]*+)<([^<>]++)>");

  /**
   * No quotes, percent signs or bangs, with which a relay would send the mail on to another host.
   */
  private static final Pattern BARE =
      Pattern.compile("[a-z0-9_'+&=#-]++(\\.[a-z0-9_'+&=#-]++)*+@[a-z0-9-]++(\\.[a-z0-9-]++)*+");

  /** RFC 5321, section 4.5.3.1.3. */
  private static final int LONGEST = 254;

  private MailAddresses() {}

  /** The address in lower-case ASCII. A name before it is dropped. */
  static Optional<String> parse(String written) {
    Matcher named = NAMED.matcher(written.strip());
    return Optional.of(CanonicalNames.address(named.matches() ? named.group(2) : written))
        .filter(address -> address.length() <= LONGEST && BARE.matcher(address).matches());
  }

  /** The name before an address, without its quotes. */
  static Optional<String> name(String written) {
    return Optional.of(NAMED.matcher(written.strip()))
        .filter(Matcher::matches)
        .map(named -> named.group(1).strip().replaceAll("^\"|\"$", ""))
        .filter(name -> !name.isEmpty());
  }

  static String domain(String address) {
    return address.substring(address.lastIndexOf('@') + 1);
  }
}
