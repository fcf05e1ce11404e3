package dev.lazaret.gateway.mail;

import dev.lazaret.egress.EgressSettings;
import dev.lazaret.gateway.policy.CallLimits;
import dev.lazaret.gateway.policy.Otherwise;
import dev.lazaret.json.Json;
import dev.lazaret.oauth.OauthSettings;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import dev.lazaret.settings.TimeSpan;
import dev.lazaret.text.BundledFiles;
import dev.lazaret.wire.Coded;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code outbound} of the settings.
 *
 * @param from an address, with or without a name
 * @param templates the operator's own, and the shipped ones that they do not replace
 */
public record OutboundSettings(
    Smtp smtp,
    String from,
    Map<String, MailTemplate> templates,
    @Nullable Boolean shippedTemplates,
    CallLimits limits) {
  private static final CallLimits USUAL_LIMITS =
      new CallLimits(50, 200, null, Map.of(), Otherwise.DENY);
  private static final Pattern LOOPBACK = Pattern.compile("localhost|::1|127(\\.\\d{1,3}){3}");

  /** How the connection is protected. */
  public enum Tls implements Coded {
    STARTTLS,
    /** From the first byte, as on port 465. */
    IMPLICIT,
    NONE
  }

  /**
   * The server that takes our mail.
   *
   * @param trust a PEM file of the certificates to believe, in place of Java's
   * @param retryAfter the pause after the first temporary failure; each further one doubles it
   */
  public record Smtp(
      String host,
      Integer port,
      Tls tls,
      @Nullable String trust,
      @Nullable String user,
      @Nullable Secret password,
      @Nullable OauthSettings oauth,
      TimeSpan timeout,
      Integer attempts,
      TimeSpan retryAfter) {
    public Smtp {
      tls =
          Objects.requireNonNullElse(tls, Objects.equals(port, 465) ? Tls.IMPLICIT : Tls.STARTTLS);
      port =
          Objects.requireNonNullElse(port, tls == Tls.IMPLICIT ? 465 : tls == Tls.NONE ? 25 : 587);
      timeout = Objects.requireNonNullElse(timeout, TimeSpan.parse("30s"));
      attempts = Objects.requireNonNullElse(attempts, 4);
      retryAfter = Objects.requireNonNullElse(retryAfter, TimeSpan.parse("1s"));
    }

    HostPort address() {
      return new HostPort(host, port);
    }
  }

  private record Shipped(Map<String, MailTemplate> templates) {}

  public OutboundSettings {
    Map<String, MailTemplate> all =
        new TreeMap<>(Boolean.FALSE.equals(shippedTemplates) ? Map.of() : shipped());
    all.putAll(Objects.requireNonNullElse(templates, Map.of()));
    templates = Collections.unmodifiableMap(all);
    limits = Objects.requireNonNullElse(limits, USUAL_LIMITS);
  }

  /** Absent if no mail is to be sent. A mistake stops the start with its line and cause. */
  public static Optional<OutboundSettings> from(Settings settings) {
    Optional<OutboundSettings> outbound = settings.optional("outbound", OutboundSettings.class);
    outbound.ifPresent(
        set -> settings.refuse(set.faults(EgressSettings.from(settings, List.of()).proxy())));
    return outbound;
  }

  /** Our own address, without its name. */
  String sender() {
    return MailAddresses.parse(from).orElseThrow();
  }

  private List<Settings.Fault> faults(@Nullable HostPort proxy) {
    List<Settings.Fault> faults = new ArrayList<>();
    if (smtp.tls() == Tls.NONE
        && !(isLoopback(smtp.address()) && (proxy == null || isLoopback(proxy)))) {
      faults.add(
          new Settings.Fault(
              List.of("outbound", "smtp", "tls"),
              "'none' is only for a server and a proxy on loopback. Use starttls or implicit."));
    }
    if (MailAddresses.parse(from).isEmpty()) {
      faults.add(
          new Settings.Fault(
              List.of("outbound", "from"), "must be one address, like purchasing@example.com"));
    }
    templates.forEach(
        (name, template) ->
            template
                .faults()
                .forEach(
                    cause ->
                        faults.add(
                            new Settings.Fault(List.of("outbound", "templates", name), cause))));
    return faults;
  }

  static boolean isLoopback(HostPort address) {
    return LOOPBACK.matcher(address.host()).matches();
  }

  private static Map<String, MailTemplate> shipped() {
    return Json.read(BundledFiles.text(OutboundSettings.class, "templates.json"), Shipped.class)
        .templates();
  }
}
