package dev.lazaret.sender;

import dev.lazaret.document.Finding;
import dev.lazaret.document.Mail;
import dev.lazaret.payment.Supplier;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.settings.Settings;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.MailHeader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges who a mail claims to be from. */
public final class SenderCheck {
  /** What is known about a mail's sender. */
  public record Result(
      Mail.Authentication authentication,
      List<Finding> findings,
      @Nullable String authenticatedDomain,
      @Nullable Supplier supplier) {}

  public static SenderCheck from(Settings settings) {
    return new SenderCheck();
  }

  public Result check(
      MailHeader header, List<Block> blocks, @Nullable String mailbox, Suppliers suppliers) {
    return new Result(Mail.Authentication.UNKNOWN, List.of(), null, null);
  }
}
