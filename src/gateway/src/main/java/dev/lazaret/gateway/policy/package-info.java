/**
 * The operator's policy for tools, from {@link GatewaySettings}, and the pure decision on a call.
 */
@NullMarked
package dev.lazaret.gateway.policy;

import org.jspecify.annotations.NullMarked;
