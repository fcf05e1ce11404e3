package dev.lazaret.payment;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A supplier on the operator's own record.
 *
 * @param addresses mail addresses, in lower case
 * @param domains in lower case and ASCII
 * @param ibans in upper case, without spaces
 */
public record Supplier(
    String id, String name, List<String> addresses, List<String> domains, List<String> ibans) {
  /** Anyone can have an address with these, so their domains stand for no supplier. */
  private static final Set<String> PUBLIC_PROVIDERS =
      Set.of(
          ("gmail googlemail outlook hotmail live msn yahoo ymail aol icloud me mail gmx web t-online"
                  + " freenet proton protonmail orange wanadoo free laposte sfr libero virgilio pec"
                  + " legalmail ziggo kpnmail btinternet comcast qq 163 yandex zoho fastmail")
              .split(" "));

  /** Its domains, and those of its addresses that are not with a public mail provider. */
  public List<String> ownDomains() {
    Stream<String> ofAddresses =
        addresses.stream()
            .map(address -> address.substring(address.lastIndexOf('@') + 1))
            .filter(domain -> !PUBLIC_PROVIDERS.contains(domain.split("\\.", 2)[0]));
    return Stream.concat(domains.stream(), ofAddresses).distinct().toList();
  }
}
