package dev.lazaret.egress;

import dev.lazaret.document.Reason;
import dev.lazaret.wire.Coded;

/** Why a fetch gave nothing. The code feeds the result, the audit entry and the metric. */
public enum Refusal implements Coded {
  BAD_URL(true, "This is not a valid http or https URL. Check its spelling."),
  SCHEME(true, "Only http and https URLs are fetched."),
  USERINFO(
      true,
      "The URL holds a user name or password. Remove it; an operator can bind a credential to the host."),
  URL_TOO_LONG(true, "The URL is too long. Shorten it, or have it registered for the task."),
  PORT(
      true,
      "The port belongs to another protocol than the web's. Use port 80, 443, or one above 1023."),
  HOST(true, "The host is not among this task's hosts. Ask for a task that allows it."),
  BLOCKED_HOST(true, "An operator has blocked the host. 'lazaret block list' shows why."),
  ADDRESS(
      true,
      "The host has no public address. An operator can allow it with --allow-address HOST:PORT."),
  DATA_IN_URL(
      true,
      "The URL seems to carry a secret or encoded data. Leave that out, or have the URL registered for the task."),
  CONFIDENTIAL_TERM(true, "The URL holds one of this task's confidential terms. Leave it out."),
  PARAMETER(
      true, "The URL has a query parameter that this host's list does not allow. Leave it out."),
  NOT_REGISTERED(true, "This task fetches only registered URLs and links in its documents."),
  METHOD(true, "Only GET requests are sent."),
  PRIVATE_PAGE(
      true,
      "A page from a portal or a non-public address gets from other origins only the static assets that it names."),
  PAGE_BUDGET(false, "The page has used up its requests, bytes or time."),
  ROBOTS(
      true,
      "The site's robots.txt forbids fetching this page. An operator can set egress.robots to false."),
  GRANT(
      true,
      "The proxy did not accept our grant. Give the service and the proxy the same egress.grant_key."),
  NO_SUCH_HOST(false, "The host's name does not resolve. Check its spelling and the network."),
  UNREACHABLE(false, "The connection failed or broke off. Try again later."),
  TLS(
      false,
      "The site's certificate or TLS set-up is not trusted. An operator can add its authority to Java's trust store."),
  TIMEOUT(
      false,
      "The site did not answer in full within the time limit. Try again, or raise egress.timeout."),
  HTTP_STATUS(false, "The site answered with an error."),
  TOO_MANY_REDIRECTS(false, "The site redirects too often. Fetch the final address."),
  TOO_LARGE(
      false,
      "The response is larger than the size limit. Raise limits.bytes, or the task's byte budget."),
  ENCODING(false, "The response is compressed in a way that was not asked for, or is damaged."),
  HOST_RATE(
      false,
      "The host's rate limit is reached. Try again in a minute, or raise service.host_rate."),
  HOST_FAILING(
      false,
      "The host has failed repeatedly and is left alone for a while. Try again in a minute.");

  private final boolean blocked;
  private final String message;

  Refusal(boolean blocked, String message) {
    this.blocked = blocked;
    this.message = message;
  }

  /** True where policy said no, and false where the other side failed. */
  public boolean blocked() {
    return blocked;
  }

  public Reason reason() {
    return new Reason(
        (blocked ? "egress-" : "fetch-") + code(),
        blocked ? "Egress blocked. " + message : message);
  }
}
