package dev.lazaret.intake;

import dev.lazaret.document.Channel;
import dev.lazaret.document.IngestOptions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one mailbox or folder is polled.
 *
 * @param stalledAfter how long it may fail before that is an incident
 * @param lease where one node at a time polls it, how long the others wait for a node that died
 */
public record PollOptions(
    Channel channel,
    String name,
    Duration every,
    Duration stalledAfter,
    @Nullable Duration lease,
    IngestOptions options) {}
