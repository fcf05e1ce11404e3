package dev.lazaret.injection;

/** A tree of characters in one hash table. The root is node 0, which also means "no such edge". */
final class Trie {
  private long[] keys = new long[1 << 17];
  private int[] children = new int[1 << 17];
  private int nodes = 1;

  int child(int node, char c) {
    return children[slot(key(node, c))];
  }

  /** The child, which is made if it is missing. */
  int grow(int node, char c) {
    if (nodes * 2 > keys.length) {
      rehash();
    }
    int slot = slot(key(node, c));
    if (children[slot] == 0) {
      keys[slot] = key(node, c);
      children[slot] = nodes++;
    }
    return children[slot];
  }

  private static long key(int node, char c) {
    return ((long) node << 16) | c;
  }

  private int slot(long key) {
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 40) & (keys.length - 1);
    while (children[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }

  private void rehash() {
    long[] oldKeys = keys;
    int[] oldChildren = children;
    keys = new long[oldKeys.length * 2];
    children = new int[oldKeys.length * 2];
    for (int i = 0; i < oldKeys.length; i++) {
      if (oldChildren[i] != 0) {
        int slot = slot(oldKeys[i]);
        keys[slot] = oldKeys[i];
        children[slot] = oldChildren[i];
      }
    }
  }
}
