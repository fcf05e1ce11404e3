/**
 * Reads raw messages over IMAP, without changing the mailbox or parsing MIME. Start at {@code
 * MailSource}.
 */
package dev.lazaret.intake.mail;
