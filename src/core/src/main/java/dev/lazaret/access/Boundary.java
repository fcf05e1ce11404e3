package dev.lazaret.access;

import dev.lazaret.document.IngestOptions;
import dev.lazaret.error.UsageException;
import java.util.List;
import java.util.Objects;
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
    boolean noCollapsed) {

  /** This boundary allows no hosts and no mail, so the task reads only what it submits. */
  public static final Boundary NARROWEST = ofHosts();

  static final String ANY_HOST = "*";

  public Boundary {
    hosts =
        listed(hosts).stream()
            .map(host -> host.equals(ANY_HOST) ? host : CanonicalNames.hostPattern(host))
            .toList();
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

  /** A boundary that lets the agent ask for collapsed sections. */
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
    this(hosts, urls, confidentialTerms, strict, mail, fieldsOnly, profile, requests, bytes, false);
  }

  public static Boundary ofHosts(String... hosts) {
    return new Boundary(List.of(hosts), List.of(), List.of(), false, null, false, null, null, null);
  }

  public Boundary withMail(MailScope scope) {
    return new Boundary(
        hosts,
        urls,
        confidentialTerms,
        strict,
        scope,
        fieldsOnly,
        profile,
        requests,
        bytes,
        noCollapsed);
  }

  public boolean allowsHost(String host) {
    return hosts.contains(ANY_HOST)
        || CanonicalNames.patternsOfHost(host).stream().anyMatch(hosts::contains);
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
        asked.isolation());
  }

  static List<String> listed(@Nullable List<String> values) {
    List<String> given = Objects.requireNonNullElse(values, List.of());
    if (given.stream().anyMatch(value -> value == null || value.isBlank())) {
      throw new UsageException("A list in the task's boundary has an empty entry. Remove it.");
    }
    return given.stream().map(String::strip).distinct().toList();
  }
}
