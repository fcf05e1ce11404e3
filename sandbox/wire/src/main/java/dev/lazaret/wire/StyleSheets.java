package dev.lazaret.wire;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a page's linked style sheets come from. Each side of the wire sees the other as one. */
@FunctionalInterface
public interface StyleSheets {
  StyleSheets NONE = url -> Optional.empty();

  /** The sheet at an absolute URL, or nothing if it was refused, failed or is over the budget. */
  Optional<Sheet> fetch(String url);

  /** A fetched sheet; {@code url} is where it was found after redirects. */
  record Sheet(String url, @Nullable String declaredType, OutsideBytes content) {}
}
