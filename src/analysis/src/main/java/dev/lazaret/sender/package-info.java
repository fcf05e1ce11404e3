/**
 * Checks a mail's sender for failed authentication, look-alike domains and misleading links. Start
 * with {@link dev.lazaret.sender.SenderCheck}.
 */
package dev.lazaret.sender;
