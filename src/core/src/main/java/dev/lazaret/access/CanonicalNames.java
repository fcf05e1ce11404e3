package dev.lazaret.access;

import dev.lazaret.error.UsageException;
import java.net.IDN;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hosts and senders in the one spelling in which they are stored and compared. */
public final class CanonicalNames {
  private static final Pattern HOST =
      Pattern.compile("(\\*\\.)?[a-z0-9_-]+(\\.[a-z0-9_-]+)*|[0-9a-f.]*:[0-9a-f.]*:[0-9a-f:.]*");
  private static final Pattern SENDER = Pattern.compile("[^\\s<>,*]*@[a-z0-9_.-]+");

  /** The longest name that DNS allows. */
  private static final int MAX_HOST = 253;

  private CanonicalNames() {}

  /**
   * Returns the host in lower-case ASCII, without a final dot or the brackets of an IPv6 address.
   */
  public static String host(String written) {
    String host = written.strip().toLowerCase(Locale.ROOT);
    if (host.startsWith("[") && host.endsWith("]")) {
      return host.substring(1, host.length() - 1);
    }
    host = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    try {
      return host.chars().allMatch(c -> c < 0x80) ? host : IDN.toASCII(host, IDN.ALLOW_UNASSIGNED);
    } catch (IllegalArgumentException notAName) {
      return host;
    }
  }

  public static String address(String written) {
    String address = written.strip().toLowerCase(Locale.ROOT);
    int at = address.lastIndexOf('@');
    return at < 0 ? address : address.substring(0, at + 1) + host(address.substring(at + 1));
  }

  /** Checks and normalizes a host or {@code *.suffix} that an operator wrote. */
  public static String hostPattern(String written) {
    String host = host(written);
    if (host.length() > MAX_HOST || !HOST.matcher(host).matches()) {
      throw new UsageException(
          "'"
              + written
              + "' is not a host. Write it like example.com or *.example.com, without a scheme,"
              + " port or path.");
    }
    return host;
  }

  /** Checks and normalizes an address or {@code @domain} that an operator wrote. */
  public static String senderPattern(String written) {
    String sender = address(written.contains("@") ? written : "@" + written.strip());
    sender = sender.startsWith("*@") ? sender.substring(1) : sender;
    if (!SENDER.matcher(sender).matches()) {
      throw new UsageException(
          "'" + written + "' is not a sender. Write it like ann@example.com or @example.com.");
    }
    return sender;
  }

  /** Checks and normalizes one bare mail address that an operator wrote. */
  static String recipient(String written) {
    String address = address(written);
    if (address.indexOf('@') < 1
        || address.indexOf('@') != address.lastIndexOf('@')
        || !SENDER.matcher(address).matches()) {
      throw new UsageException("A recipient must be one mail address, like ann@example.com.");
    }
    return address;
  }

  /** The patterns that cover a host, or a narrower pattern: itself and each {@code *.suffix}. */
  public static List<String> patternsOfHost(String written) {
    String host = host(written);
    List<String> patterns = new ArrayList<>(List.of(host));
    for (int dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) {
      if (host.length() - dot <= MAX_HOST) {
        patterns.add("*" + host.substring(dot));
      }
    }
    return patterns;
  }

  /** The patterns that cover a sender: the address and its {@code @domain}. */
  public static List<String> patternsOfSender(String written) {
    String address = address(written);
    return List.of(address, address.substring(Math.max(0, address.lastIndexOf('@'))));
  }

  /** Checks that a name is not blank and fits on one line, and returns it stripped. */
  static String required(String what, @Nullable String text, int most) {
    if (text == null || text.isBlank()) {
      throw new UsageException("The " + what + " is empty. Give one.");
    }
    if (text.length() > most || text.chars().anyMatch(Character::isISOControl)) {
      throw new UsageException(
          "The " + what + " must be one line of at most " + most + " characters.");
    }
    return text.strip();
  }
}
