package dev.lazaret.document;

import org.jspecify.annotations.Nullable;

/**
 * How the host reached a page, which decides what the page may ask for.
 *
 * @param fragment that of the caller's URL, once it has passed the checks
 * @param confidential a credential or a non-public address was used on the way
 * @param internal the page itself came from a non-public address
 * @param direct the way never left the origin that was asked for, so credentials may go with it
 * @param steered a script or another site chose its address
 */
public record PageAccess(
    @Nullable String fragment,
    boolean confidential,
    boolean internal,
    boolean direct,
    boolean steered) {}
