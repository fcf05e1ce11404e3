package dev.lazaret.sender;

import dev.lazaret.document.Finding;
import dev.lazaret.document.Location;
import dev.lazaret.document.Mail;
import dev.lazaret.payment.Supplier;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.MailHeader;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Judges who a mail claims to be from. Its headers can raise suspicion; only the operator's own
 * server can vouch for it. No finding repeats a header's text.
 */
public final class SenderCheck {
  private static final Pattern ADDRESS_IN_NAME =
      Pattern.compile(
          "[\\p{L}\\p{N}._+-]{1,64}@[\\p{L}\\p{N}-]{1,63}(?:\\.[\\p{L}\\p{N}-]{1,63}){1,8}");

  private final SenderSettings settings;

  /**
   * What is known about a mail's sender.
   *
   * @param authenticatedDomain the From domain, where the operator's server vouches for it
   * @param supplier whom the mail claims or pretends to be from; never a ground for trust
   */
  public record Result(
      Mail.Authentication authentication,
      List<Finding> findings,
      @Nullable String authenticatedDomain,
      @Nullable Supplier supplier) {}

  public SenderCheck(SenderSettings settings) {
    this.settings = settings;
  }

  /**
   * Checks one mail.
   *
   * @param mailbox the configured mailbox's name for top-level mail from it, else null
   */
  public Result check(
      MailHeader header, List<Block> blocks, @Nullable String mailbox, Suppliers suppliers) {
    SenderSettings.Server server = mailbox == null ? null : settings.mailboxes().get(mailbox);
    AuthenticationResults results =
        server == null
            ? AuthenticationResults.NONE
            : AuthenticationResults.read(header.authenticationResults(), server);
    Mail.Authentication authentication = results.summary();
    var findings = new ArrayList<Finding>();
    addFailure("SPF", authentication.spf(), findings);
    addFailure("DKIM", authentication.dkim(), findings);
    addFailure("DMARC", authentication.dmarc(), findings);
    boolean failed = !findings.isEmpty();

    MailHeader.Mailbox from =
        Objects.requireNonNullElse(header.from(), new MailHeader.Mailbox(null, null));
    String address = normal(Objects.requireNonNullElse(from.address(), ""));
    String name =
        Normalizer.normalize(Objects.requireNonNullElse(from.name(), ""), Normalizer.Form.NFKC);
    String domain = Domains.ofAddress(address);
    List<String> replyDomains =
        header.replyTo().stream()
            .map(MailHeader.Mailbox::address)
            .filter(Objects::nonNull)
            .map(Domains::ofAddress)
            .distinct()
            .toList();
    if (replyDomains.stream().anyMatch(reply -> !Domains.related(reply, domain))) {
      findings.add(inHeader("reply-to", "Replies go to another domain than the sender's."));
    }
    Optional<String> shown =
        ADDRESS_IN_NAME
            .matcher(name)
            .results()
            .map(match -> normal(match.group()))
            .filter(one -> !one.equals(address))
            .findFirst();
    if (shown.isPresent()) {
      findings.add(
          inHeader("display-name", "The sender's name holds another address than its own."));
    }
    Optional<Supplier> imitated =
        imitated(domain, suppliers.all())
            .or(
                () ->
                    replyDomains.stream()
                        .flatMap(reply -> imitated(reply, suppliers.all()).stream())
                        .findFirst());
    if (imitated.isPresent()) {
      findings.add(
          inHeader(
              "look-alike",
              "The sender's or reply domain resembles a supplier's, and is not on record."));
    }
    List<Location> links = MisleadingLinks.in(blocks);
    if (!links.isEmpty()) {
      findings.add(
          new Finding(
              Finding.Kind.SENDER,
              "sender.link-text",
              Finding.Action.FLAGGED,
              links.get(0),
              links.size(),
              0,
              null,
              "A link's text names another host than its target."));
    }
    Optional<Supplier> claimed =
        suppliers
            .withAddress(address)
            .or(() -> imitated)
            .or(() -> shown.flatMap(suppliers::withAddress))
            .or(() -> suppliers.withName(name));
    boolean vouched = !domain.isEmpty() && results.vouchesFor(domain);
    if (failed && !vouched && !authentication.dmarc().equals("pass")) {
      findings.add(
          inHeader(
              "unverified",
              "A check failed, and no other vouches for the From address. It may be forged."));
    }
    return new Result(authentication, findings, vouched ? domain : null, claimed.orElse(null));
  }

  /** The supplier whose domain this one resembles, unless it is on record itself. */
  public static Optional<Supplier> imitated(String domain, List<Supplier> suppliers) {
    boolean onRecord =
        suppliers.stream()
            .flatMap(one -> one.ownDomains().stream())
            .anyMatch(own -> Domains.related(domain, own));
    if (onRecord || domain.isEmpty()) {
      return Optional.empty();
    }
    return suppliers.stream()
        .filter(one -> one.ownDomains().stream().anyMatch(own -> Domains.imitates(domain, own)))
        .findFirst();
  }

  private static void addFailure(String method, String result, List<Finding> findings) {
    if (AuthenticationResults.isFailure(result)) {
      findings.add(
          inHeader(
              method.toLowerCase(Locale.ROOT) + "-failed",
              "The receiving server's " + method + " check failed."));
    }
  }

  private static Finding inHeader(String rule, String words) {
    return Finding.of(
            Finding.Kind.SENDER,
            "sender." + rule,
            Finding.Action.FLAGGED,
            Location.in(Location.Part.HEADER),
            0)
        .withMessage(words);
  }

  private static String normal(String address) {
    return address.substring(0, address.lastIndexOf('@') + 1).toLowerCase(Locale.ROOT)
        + Domains.ofAddress(address);
  }
}
