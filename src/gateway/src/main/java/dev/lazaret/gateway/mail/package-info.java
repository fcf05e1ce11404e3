/**
 * Outbound mail, on the ledger of the gateway. Start with {@link
 * dev.lazaret.gateway.mail.MailGateway}.
 */
package dev.lazaret.gateway.mail;
