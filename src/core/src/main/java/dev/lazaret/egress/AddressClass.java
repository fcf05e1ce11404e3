package dev.lazaret.egress;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressNetwork;
import inet.ipaddr.IPAddressString;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;

/** Classifies IP addresses. Only a public address is dialled unless the operator allows another. */
public enum AddressClass {
  /** RFC 1122, RFC 4291. */
  LOOPBACK("127.0.0.0/8", "::1/128"),
  /** RFC 1918, RFC 6598, RFC 4193, RFC 3879. */
  PRIVATE(
      "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7", "fec0::/10"),
  /** RFC 3927, where clouds keep their metadata service; Azure has one more address for it. */
  LINK_LOCAL("169.254.0.0/16", "168.63.129.16/32", "fe80::/10"),
  /** IPv6 that wraps an IPv4 address, which could be any: RFC 4291, 6052, 8215, 3056, 4380. */
  TRANSLATED("::/96", "::ffff:0:0/96", "64:ff9b::/96", "64:ff9b:1::/48", "2002::/16", "2001::/32"),
  /** The rest of IANA's special-purpose registries (RFC 6890), and multicast. */
  RESERVED(
      "0.0.0.0/8",
      "192.0.0.0/24",
      "192.0.2.0/24",
      "192.88.99.0/24",
      "198.18.0.0/15",
      "198.51.100.0/24",
      "203.0.113.0/24",
      "224.0.0.0/3",
      "2001::/23",
      "2001:db8::/32",
      "3fff::/20",
      // All IPv6 outside the global unicast block 2000::/3.
      "::/3",
      "4000::/2",
      "8000::/1"),
  PUBLIC;

  private final List<IPAddress> ranges;

  AddressClass(String... ranges) {
    this.ranges = Stream.of(ranges).map(range -> new IPAddressString(range).getAddress()).toList();
  }

  /** Java hands an IPv4-mapped address over as IPv4, so it is judged as that. */
  public static AddressClass of(InetAddress address) {
    IPAddress ip = new IPAddressNetwork.IPAddressGenerator().from(address.getAddress());
    return Stream.of(values())
        .filter(kind -> kind.ranges.stream().anyMatch(range -> range.contains(ip)))
        .findFirst()
        .orElse(PUBLIC);
  }
}
