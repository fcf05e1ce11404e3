package dev.lazaret.worker.css;

import org.jsoup.nodes.Element;

/** Resolves addresses as a browser does. */
public final class Addresses {
  private Addresses() {}

  /** The absolute form of an address, or the empty string if it is relative and has no base. */
  public static String resolve(String base, String address) {
    var link = new Element("a").attr("href", address.strip().replaceAll("[\\t\\n\\r]", ""));
    link.setBaseUri(base);
    return link.absUrl("href");
  }
}
