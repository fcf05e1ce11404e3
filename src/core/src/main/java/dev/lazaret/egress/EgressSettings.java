package dev.lazaret.egress;

import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import dev.lazaret.settings.TimeSpan;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code egress} of the settings.
 *
 * @param proxy a separate {@code lazaret proxy}; without it one is embedded
 * @param upstream the company proxy through which ours dials
 * @param contact the operator's mail address or URL, which sites are told
 * @param assetHosts patterns of the hosts that any page may load from, beside its task's
 * @param parameters for a host pattern, the only query parameters that an agent may send
 */
public record EgressSettings(
    List<HostPort> allowAddresses,
    @Nullable HostPort proxy,
    @Nullable Secret grantKey,
    @Nullable Upstream upstream,
    TimeSpan timeout,
    boolean robots,
    @Nullable String contact,
    List<String> assetHosts,
    Map<String, List<String>> parameters,
    List<Credential> credentials) {

  private static final EgressSettings DEFAULT =
      new EgressSettings(
          List.of(),
          null,
          null,
          null,
          TimeSpan.parse("30s"),
          true,
          null,
          List.of(),
          Map.of(),
          List.of());

  /** A company proxy. */
  public record Upstream(HostPort address, @Nullable String user, @Nullable Secret password) {}

  /** A header that is added to requests for one host and port. */
  public record Credential(HostPort host, @Nullable String header, Secret value) {}

  String userAgent() {
    return HttpHop.AGENT
        + "/1 (fetches single pages on request"
        + (contact == null ? "" : "; " + contact)
        + ")";
  }

  /** Reads the section, and adds the addresses that the command line allows. */
  public static EgressSettings from(Settings settings, List<HostPort> alsoAllowed) {
    EgressSettings stored = settings.section("egress", EgressSettings.class, DEFAULT);
    return new EgressSettings(
        Stream.concat(stored.allowAddresses.stream(), alsoAllowed.stream()).toList(),
        stored.proxy,
        stored.grantKey,
        stored.upstream,
        stored.timeout,
        stored.robots,
        stored.contact,
        stored.assetHosts,
        stored.parameters,
        stored.credentials);
  }
}
