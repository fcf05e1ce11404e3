/**
 * Makes the connections to web sites, mail servers and webhooks. Start with {@link
 * dev.lazaret.egress.Fetcher}, which checks each URL. {@link dev.lazaret.egress.EgressProxy} checks
 * each IP address and dials it.
 */
package dev.lazaret.egress;
