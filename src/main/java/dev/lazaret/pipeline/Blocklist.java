package dev.lazaret.pipeline;

record Blocklist(Station station) {
  void apply(Passage passage) {}
}
