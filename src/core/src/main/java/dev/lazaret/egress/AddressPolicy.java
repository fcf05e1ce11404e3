package dev.lazaret.egress;

import dev.lazaret.settings.HostPort;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/**
 * Decides which addresses the proxy may dial for a host. The name is resolved once and the caller
 * dials only what is returned, so DNS cannot give another answer in between.
 *
 * @param allowed the non-public places that the operator opened
 */
record AddressPolicy(Resolver resolver, List<HostPort> allowed) {
  /** Looks a name up. */
  @FunctionalInterface
  interface Resolver {
    Resolver SYSTEM = host -> List.of(InetAddress.getAllByName(host));

    List<InetAddress> resolve(String host) throws UnknownHostException;
  }

  AddressPolicy publicOnly() {
    return new AddressPolicy(resolver, List.of());
  }

  List<InetAddress> dialable(HostPort target, List<String> grantedHosts) throws EgressException {
    // The host is checked before the look-up, which would already reveal the name to its DNS
    // server.
    if (!HostPatterns.allow(grantedHosts, target.host())) {
      throw new EgressException(Refusal.HOST);
    }
    List<InetAddress> found;
    try {
      found = resolver.resolve(target.host());
    } catch (UnknownHostException e) {
      throw new EgressException(Refusal.NO_SUCH_HOST);
    }
    List<InetAddress> dialable =
        found.stream()
            .filter(
                address ->
                    opened(target, address) || AddressClass.of(address) == AddressClass.PUBLIC)
            .toList();
    if (dialable.isEmpty()) {
      throw new EgressException(Refusal.ADDRESS);
    }
    return dialable;
  }

  private boolean opened(HostPort target, InetAddress address) {
    return allowed.stream()
        .filter(entry -> entry.port() == target.port())
        .anyMatch(
            entry -> entry.host().equals(target.host()) || isLiteralOf(entry.host(), address));
  }

  private static boolean isLiteralOf(String host, InetAddress address) {
    IPAddress literal = new IPAddressString(host).getAddress();
    return literal != null && literal.toInetAddress().equals(address);
  }
}
