package dev.lazaret.wire;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The temporary files that one thread makes for a document: its bytes, its members and its style
 * sheets. Each entry point opens one, and closing it frees the files however the work ended.
 */
public final class Spools implements AutoCloseable {
  private static final ThreadLocal<Spools> CURRENT = new ThreadLocal<>();

  private final @Nullable Spools outer = CURRENT.get();
  private final List<Spool> made = new ArrayList<>();

  private Spools() {}

  public static Spools open() {
    var spools = new Spools();
    CURRENT.set(spools);
    return spools;
  }

  static void add(Spool spool) {
    Spools current = CURRENT.get();
    if (current != null) {
      current.made.add(spool);
    }
  }

  @Override
  public void close() {
    CURRENT.set(outer);
    made.forEach(Spool::discard);
  }
}
