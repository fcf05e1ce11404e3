package dev.lazaret.sender;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.document.Finding;
import dev.lazaret.document.Mail;
import dev.lazaret.payment.Supplier;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.MailHeader.Mailbox;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SenderCheckTest {
  private static final SenderCheck CHECK =
      new SenderCheck(
          new SenderSettings(
              Map.of(
                  "own",
                  new SenderSettings.Server("mx.example.com", false),
                  "m365",
                  new SenderSettings.Server(null, true))));
  private static final Suppliers SUPPLIERS =
      new Suppliers(
          List.of(
              new Supplier(
                  "S-1",
                  "Millbrook",
                  List.of("dana@gmail.test"),
                  List.of("millbrook.test"),
                  List.of())));
  private static final Mailbox SALES = new Mailbox("Sales", "sales@millbrook.test");

  private static SenderCheck.Result check(
      Mailbox from,
      List<Mailbox> replyTo,
      List<Block> body,
      @Nullable String mailbox,
      String... results) {
    var header =
        new MailHeader(
            from, List.of(), List.of(), replyTo, null, null, null, List.of(), List.of(results));
    return CHECK.check(header, body, mailbox, SUPPLIERS);
  }

  private static String rules(SenderCheck.Result result) {
    return result.findings().stream().map(Finding::rule).collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      own   | mx.example.com; spf=pass smtp.mailfrom=millbrook.test; dkim=pass; dmarc=pass | pass pass pass
      own   | MX.example.com 1; SPF = softfail (a; dmarc=pass); dkim/1=none                | softfail none unknown
      own   | mx.example.com; dkim=fail; dkim=pass header.d=millbrook.test                 | unknown pass unknown
      own   | mx.example.com; spf=fail smtp.mailfrom="a; dmarc=pass"@b.test                | fail unknown unknown
      own   | mx.example.com; dmarc=fail ~ mx.example.com; dmarc=pass; spf=none            | unknown unknown fail
      own   | mx.example.com; spf=none ~ mx.example.com; dkim=pass; dmarc=pass             | none unknown unknown
      own   | mx.example.com; dkim=none ~ mx.example.com; dkim=fail; spf=fail              | fail none unknown
      own   | mx.example.com; none ~ b.test; spf=pass ~ mx.example.com; dmarc=pass         | unknown unknown unknown
      own   | mx.example.com.b.test; spf=pass                                              | unknown unknown unknown
      own   | spf=pass; dmarc=pass                                                         | unknown unknown unknown
      m365  | spf=pass (sender IP is 192.0.2.1); example.com; dkim=none;dmarc=fail action=none | pass none fail
      m365  | b.test; spf=fail ~ spf=pass                                                  | unknown unknown unknown
      other | mx.example.com; spf=pass                                                     | unknown unknown unknown
            | mx.example.com; spf=pass                                                     | unknown unknown unknown
      """)
  void believesOnlyTheMailboxsOwnServer(@Nullable String mailbox, String headers, String expected) {
    Mail.Authentication found =
        check(SALES, List.of(), List.of(), mailbox, headers.split(" ~ ")).authentication();
    assertThat(found.spf() + " " + found.dkim() + " " + found.dmarc()).isEqualTo(expected);
  }

  @Test
  void reportsEachFailedCheck() {
    assertThat(
            rules(
                check(
                    SALES,
                    List.of(),
                    List.of(),
                    "own",
                    "mx.example.com; spf=fail; dkim=fail; dmarc=fail")))
        .isEqualTo("sender.spf-failed sender.dkim-failed sender.dmarc-failed sender.unverified");
  }

  @Test
  void aSignatureVouchesOnlyForItsOwnDomain() {
    String signed = "mx.example.com; dkim=pass header.d=";
    assertThat(
            check(SALES, List.of(), List.of(), "own", signed + "millbrook.test")
                .authenticatedDomain())
        .isEqualTo("millbrook.test");
    assertThat(
            check(SALES, List.of(), List.of(), "own", signed + "other.test").authenticatedDomain())
        .isNull();
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      Sales,                a@millbrook.test,          b@mail.millbrook.test, ''
      Sales,                a@millbrook.test,          b@other.test,          sender.reply-to
      a@millbrook.test,     A@Millbrook.test,          ,                      ''
      a@millbrook.test,     b@other.test,              ,                      sender.display-name
      Sales,                a@rnillbrook.test,         ,                      sender.look-alike
      Sales,                a@mi11brook.test,          ,                      sender.look-alike
      Sales,                a@milbrook.test,           ,                      sender.look-alike
      Sales,                a@millbr\u043e\u043ek.test, ,                     sender.look-alike
      Sales,                a@millbrook.example,       ,                      sender.look-alike
      Sales,                a@millbrook-billing.test,  ,                      sender.look-alike
      Sales,                a@millbrook.test.pay.test, ,                      sender.look-alike
      Sales,                a@holbrook.test,           ,                      ''
      Sales,                a@email.test,              ,                      ''
      """)
  void judgesNamesAndAddresses(
      String name, String address, @Nullable String replyTo, String expected) {
    List<Mailbox> replies = replyTo == null ? List.of() : List.of(new Mailbox(null, replyTo));
    assertThat(rules(check(new Mailbox(name, address), replies, List.of(), null)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      https://millbrook.test/pay, https://other.test/pay,             true
      Visit millbrook.test now,   https://millbrook.test@other.test/, true
      ar@millbrook.test,          mailto:ar@other.test,               true
      www.millbrook.test,         https://shop.millbrook.test/,       false
      prices.zip,                 https://other.test/prices.zip,      false
      www.millbrook.test, https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fmillbrook.test%2F&data=05, false
      www.millbrook.test, https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fother.test%2F&data=05, true
      www.millbrook.test, https://eur01.safelinks.protection.outlook.com/?url=https://millbrook.test&URL=https://other.test, true
      www.millbrook.test, https://a.safelinks.protection.outlook.com.other.test/?url=https://millbrook.test, true
      www.millbrook.test, https://other.test/?url=https://millbrook.test, true
      www.millbrook.test, https://urldefense.com/v3/__https://nam02.safelinks.protection.outlook.com/?url=http://millbrook.test__;!!a$, false
      www.millbrook.test, https://urldefense.proofpoint.com/v2/url?u=https-3A__millbrook.test_a&d=x, false
      www.millbrook.test, https://linkprotect.cudasvc.com/url?a=https%3a%2f%2fmillbrook.test&c=E, false
      www.millbrook.test, https://secure-web.cisco.com/1a-b/https%3A%2F%2Fmillbrook.test, false
      www.millbrook.test, https://eu-west-1.protection.sophos.com?d=millbrook.test&u=aHR0cHM6Ly9taWxsYnJvb2sudGVzdA==, false
      Our terms,                  https://other.test/,                false
      """)
  void findsLinkTextThatNamesAnotherHost(String text, String target, boolean misleading) {
    Block link = new Block.Paragraph(List.of(new Span(text, target, null)), Place.NOWHERE);
    assertThat(rules(check(SALES, List.of(), List.of(link), null)))
        .isEqualTo(misleading ? "sender.link-text" : "");
  }
}
