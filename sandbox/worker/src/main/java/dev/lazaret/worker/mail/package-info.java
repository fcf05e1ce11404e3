/**
 * Reads MIME and Outlook mail as a mail client shows it. Attachments are only unpacked, since each
 * is read in a sandbox of its own. Start with {@code MailReader}.
 */
package dev.lazaret.worker.mail;
