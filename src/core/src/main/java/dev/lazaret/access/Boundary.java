package dev.lazaret.access;

import dev.lazaret.document.IngestOptions;
import dev.lazaret.error.UsageException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a task may do. It is fixed when the task is created. In JSON, every part can be left out.
 *
 * @param hosts exact, {@code *.suffix}, or {@code *} for all
 * @param urls registered by the issuer, and so exempt from the checks on URLs
 * @param confidentialTerms must not leave in a URL; never show them to the agent
 * @param strict allows only exempt URLs
 * @param requests the budget of requests; absent for no limit
 * @param bytes the budget of bytes taken in; absent for no limit
 * @param noCollapsed the agent may not ask for collapsed sections
 * @param tools the gateway's tools that it may call: {@code SERVER.TOOL} or {@code SERVER.*}
 * @param bindings the values that the gateway holds bound arguments to
 * @param recipients its contacts of record; a task without any sends no mail
 * @param protectedTexts what a reply must not repeat, such as the system prompt; never shown
 */
public record Boundary(
    List<String> hosts,
    List<String> urls,
    List<String> confidentialTerms,
    boolean strict,
    @Nullable MailScope mail,
    boolean fieldsOnly,
    @Nullable String profile,
    @Nullable Long requests,
    @Nullable Long bytes,
    boolean noCollapsed,
    List<String> tools,
    Map<String, String> bindings,
    List<String> recipients,
    List<String> protectedTexts) {

  private static final Pattern TOOL = Pattern.compile("[\\w-]{1,64}\\.(?:\\*|[^\\s*,]{1,128})");
  private static final Pattern BINDING = Pattern.compile("[\\w.-]{1,64}");

  /** The boundary is opened for each request, so it must stay small. */
  private static final int MAX_PROTECTED = 200_000;

  /** This boundary allows no hosts and no mail, so the task reads only what it submits. */
  public static final Boundary NARROWEST = ofHosts();

  static final String ANY_HOST = "*";

  public Boundary {
    hosts = hostPatterns(hosts);
    tools = listed(tools);
    bindings = checked(bindings);
    recipients = listed(recipients).stream().map(CanonicalNames::recipient).distinct().toList();
    protectedTexts = listed(protectedTexts);
    if (!tools.stream().allMatch(TOOL.asMatchPredicate())) {
      throw new UsageException(
          "Name each tool as SERVER.TOOL, such as crm.read_note, or as crm.*.");
    }
    if (protectedTexts.stream().mapToLong(String::length).sum() > MAX_PROTECTED) {
      throw new UsageException(
          "The protected text is longer than " + MAX_PROTECTED + " characters. Protect less.");
    }
    urls = listed(urls);
    confidentialTerms = listed(confidentialTerms);
    if (!urls.stream().allMatch(url -> url.matches("(?i)https?://\\S+"))) {
      throw new UsageException(
          "A registered URL must start with http:// or https:// and have no spaces.");
    }
    if (fieldsOnly && profile == null) {
      throw new UsageException("A fields-only task needs a profile. Name one, such as invoice.");
    }
    if ((requests != null && requests < 0) || (bytes != null && bytes < 0)) {
      throw new UsageException("A budget cannot be negative. Leave it out for no limit.");
    }
  }

  /** A boundary for reading, which lets the agent ask for collapsed sections. */
  public Boundary(
      List<String> hosts,
      List<String> urls,
      List<String> confidentialTerms,
      boolean strict,
      @Nullable MailScope mail,
      boolean fieldsOnly,
      @Nullable String profile,
      @Nullable Long requests,
      @Nullable Long bytes) {
    this(
        hosts,
        urls,
        confidentialTerms,
        strict,
        mail,
        fieldsOnly,
        profile,
        requests,
        bytes,
        false,
        List.of(),
        Map.of(),
        List.of(),
        List.of());
  }

  public static Boundary ofHosts(String... hosts) {
    return new Boundary(List.of(hosts), List.of(), List.of(), false, null, false, null, null, null);
  }

  public Boundary withMail(MailScope scope) {
    return copy(scope, tools, bindings, recipients, protectedTexts);
  }

  public Boundary withTools(List<String> names) {
    return copy(mail, names, bindings, recipients, protectedTexts);
  }

  public Boundary withBindings(Map<String, String> values) {
    return copy(mail, tools, values, recipients, protectedTexts);
  }

  public Boundary withRecipients(List<String> addresses) {
    return copy(mail, tools, bindings, addresses, protectedTexts);
  }

  public Boundary withProtectedTexts(List<String> texts) {
    return copy(mail, tools, bindings, recipients, texts);
  }

  private Boundary copy(
      @Nullable MailScope mail,
      List<String> tools,
      Map<String, String> bindings,
      List<String> recipients,
      List<String> protectedTexts) {
    return new Boundary(
        hosts,
        urls,
        confidentialTerms,
        strict,
        mail,
        fieldsOnly,
        profile,
        requests,
        bytes,
        noCollapsed,
        tools,
        bindings,
        recipients,
        protectedTexts);
  }

  public boolean allowsHost(String host) {
    return covers(hosts, host);
  }

  /** Whether the task may call {@code SERVER.TOOL}. The gateway's policy must name it too. */
  public boolean allowsTool(String name) {
    return tools.contains(name) || tools.contains(name.substring(0, name.indexOf('.') + 1) + "*");
  }

  /** Whether this bare address is one of the task's recipients. */
  public boolean allowsRecipient(String address) {
    return recipients.contains(CanonicalNames.address(address));
  }

  /** Whether the issuer registered this URL. A fragment must be the registered one. */
  public boolean registers(String url) {
    return urls.stream()
        .flatMap(CanonicalUrls::covered)
        .anyMatch(CanonicalUrls.withFragment(url)::equals);
  }

  /** Returns the caller's options, with this boundary's profile and fields-only mode enforced. */
  public IngestOptions constrain(IngestOptions asked) {
    return new IngestOptions(
        asked.read(),
        fieldsOnly || asked.profile() == null ? profile : asked.profile(),
        fieldsOnly || asked.fieldsOnly(),
        asked.isolation(),
        asked.items());
  }

  static boolean covers(List<String> patterns, String host) {
    return patterns.contains(ANY_HOST)
        || CanonicalNames.patternsOfHost(host).stream().anyMatch(patterns::contains);
  }

  static List<String> hostPatterns(@Nullable List<String> written) {
    return listed(written).stream()
        .map(host -> host.equals(ANY_HOST) ? host : CanonicalNames.hostPattern(host))
        .toList();
  }

  private static Map<String, String> checked(@Nullable Map<String, String> bindings) {
    Map<String, String> given = Objects.requireNonNullElse(bindings, Map.of());
    given.forEach(
        (name, value) -> {
          if (!BINDING.matcher(name).matches() || value == null || value.isBlank()) {
            throw new UsageException("A binding needs a name and a value, as in customer=C-17.");
          }
        });
    return Map.copyOf(given);
  }

  static List<String> listed(@Nullable List<String> values) {
    List<String> given = Objects.requireNonNullElse(values, List.of());
    if (given.stream().anyMatch(value -> value == null || value.isBlank())) {
      throw new UsageException("A list in the task's boundary has an empty entry. Remove it.");
    }
    return given.stream().map(String::strip).distinct().toList();
  }
}
