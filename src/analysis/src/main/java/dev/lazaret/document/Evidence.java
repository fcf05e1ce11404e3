package dev.lazaret.document;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.TextFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What reviewers may see of one document, and agents never. The original is kept beside it.
 *
 * @param name the file's name or URL as it came
 * @param blocks the visible text before neutralising; locations count these
 * @param handles the free text that each handle in fields-only output stands for
 * @param seen what an exception for its source could hang on
 */
public record Evidence(
    String name,
    @Nullable String title,
    @Nullable MailHeader mail,
    TextFormat textFormat,
    List<Block> blocks,
    List<Removal> removals,
    List<Cut> cuts,
    Map<String, String> handles,
    ObservedSource seen) {}
