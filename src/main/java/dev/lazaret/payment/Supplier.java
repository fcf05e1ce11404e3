package dev.lazaret.payment;

import java.util.List;

/**
 * A supplier on the operator's own record.
 *
 * @param addresses mail addresses, in lower case
 * @param domains in lower case and ASCII
 * @param ibans in upper case, without spaces
 */
public record Supplier(
    String id, String name, List<String> addresses, List<String> domains, List<String> ibans) {}
