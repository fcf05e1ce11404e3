package dev.lazaret.egress;

import java.net.IDN;
import java.util.List;
import java.util.Locale;

/** Matches a host against names, {@code *.suffix} patterns and {@code *}. */
public final class HostPatterns {
  public static final List<String> ANY = List.of("*");

  private HostPatterns() {}

  /** The host is in lower-case ASCII. A suffix pattern does not cover the bare suffix. */
  public static boolean allow(List<String> patterns, String host) {
    return patterns.stream().anyMatch(pattern -> matches(pattern, host));
  }

  private static boolean matches(String written, String host) {
    String pattern = IDN.toASCII(written).toLowerCase(Locale.ROOT).replaceAll("^\\[|\\]$|\\.$", "");
    return pattern.equals("*")
        || pattern.equals(host)
        || (pattern.startsWith("*.") && host.endsWith(pattern.substring(1)));
  }
}
