/** Gets access tokens for mailboxes and tool servers. Start at {@link AccessTokens}. */
@NullMarked
package dev.lazaret.oauth;

import org.jspecify.annotations.NullMarked;
