package dev.lazaret.egress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.settings.HostPort;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Addresses are only values here: nothing is looked up or dialled. */
class AddressPolicyTest {
  final List<String> lookedUp = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "LOOPBACK, 127.0.0.1 127.255.255.255 ::1 ::ffff:127.0.0.1",
    "PRIVATE, 10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.1 100.64.0.0 100.127.255.255 fc00:: fdff::1 ::ffff:10.0.0.1",
    "LINK_LOCAL, 169.254.0.0 169.254.169.254 168.63.129.16 fe80::1",
    "TRANSLATED, :: ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1",
    "RESERVED, 0.0.0.0 0.255.0.1 192.0.0.1 192.0.2.1 198.18.0.0 198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255 ff02::1 2001:db8::1 100::1",
    "PUBLIC, 1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255 172.15.255.255 172.32.0.0 192.169.0.0 198.17.255.255 198.20.0.0 223.255.255.255 2003:: 2600::1"
  })
  void classifiesEachRangeAndItsNeighbours(AddressClass expected, String literals)
      throws UnknownHostException {
    for (String literal : literals.split(" ")) {
      assertThat(AddressClass.of(InetAddress.getByName(literal))).as(literal).isEqualTo(expected);
    }
  }

  @Test
  void onlyThePublicAnswersOfANameAreDialable() {
    assertThat(decide("a.test:443", "*", "", "10.0.0.1", "11.0.0.1")).isEqualTo("[11.0.0.1]");
    assertThat(decide("a.test:443", "*", "", "10.0.0.1", "::1")).isEqualTo("ADDRESS");
  }

  @Test
  void anAllowedAddressOpensOnePortOnly() {
    assertThat(decide("a.test:8080", "*", "10.0.0.1:8080", "10.0.0.1", "10.0.0.2"))
        .isEqualTo("[10.0.0.1]");
    assertThat(decide("a.test:8081", "*", "10.0.0.1:8080", "10.0.0.1")).isEqualTo("ADDRESS");
    assertThat(decide("A.test.:8080", "*", "a.test:8080", "10.0.0.2")).isEqualTo("[10.0.0.2]");
  }

  @Test
  void aHostOutsideTheGrantIsNotEvenLookedUp() {
    assertThat(decide("b.test:443", "a.test", "b.test:443", "11.0.0.1")).isEqualTo("HOST");
    assertThat(decide("a.test:443", "*.a.test", "", "11.0.0.1")).isEqualTo("HOST");
    assertThat(decide("nota.test:443", "*.a.test", "", "11.0.0.1")).isEqualTo("HOST");
    assertThat(lookedUp).isEmpty();
    assertThat(decide("www.a.test:443", "*.A.test", "", "11.0.0.1")).isEqualTo("[11.0.0.1]");
  }

  String decide(String target, String granted, String allowed, String... answers) {
    AddressPolicy.Resolver resolver =
        host -> {
          lookedUp.add(host);
          List<InetAddress> found = new ArrayList<>();
          for (String literal : answers) {
            found.add(InetAddress.getByName(literal));
          }
          return found;
        };
    var policy =
        new AddressPolicy(
            resolver,
            Stream.of(allowed).filter(text -> !text.isEmpty()).map(HostPort::parse).toList());
    try {
      return policy.dialable(HostPort.parse(target), List.of(granted)).stream()
          .map(InetAddress::getHostAddress)
          .toList()
          .toString();
    } catch (EgressException refused) {
      return refused.refusal().name();
    }
  }
}
