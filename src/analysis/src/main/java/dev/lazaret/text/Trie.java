package dev.lazaret.text;

/** A tree of characters in one hash table. The root is node 0, which also means "no such edge". */
final class Trie {
  private static final int NODE_BITS = 24;
  private static final int NODE_MASK = (1 << NODE_BITS) - 1;

  /** Parent, character and child share a long, so that each step needs only one read of memory. */
  private long[] edges;

  private int nodes = 1;

  /** The capacity is a power of two. The table grows when it is half full. */
  Trie(int capacity) {
    edges = new long[capacity];
  }

  int child(int node, char c) {
    return (int) edges[slot(key(node, c))] & NODE_MASK;
  }

  /** Returns the child, and adds it first if it is missing. */
  int grow(int node, char c) {
    if (nodes == NODE_MASK) {
      throw new IllegalArgumentException("there are too many terms");
    }
    if (nodes * 2 > edges.length) {
      rehash();
    }
    int slot = slot(key(node, c));
    if (edges[slot] == 0) {
      edges[slot] = key(node, c) << NODE_BITS | nodes++;
    }
    return (int) edges[slot] & NODE_MASK;
  }

  private static long key(int node, char c) {
    return ((long) node << Character.SIZE) | c;
  }

  private int slot(long key) {
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 36) & (edges.length - 1);
    while (edges[slot] != 0 && edges[slot] >>> NODE_BITS != key) {
      slot = (slot + 1) & (edges.length - 1);
    }
    return slot;
  }

  private void rehash() {
    long[] old = edges;
    edges = new long[old.length * 2];
    for (long edge : old) {
      if (edge != 0) {
        edges[slot(edge >>> NODE_BITS)] = edge;
      }
    }
  }
}
