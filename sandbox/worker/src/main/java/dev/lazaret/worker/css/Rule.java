package dev.lazaret.worker.css;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One selector with its declarations and its standing in the cascade. Compared by identity. */
final class Rule {
  /** A cascade layer. What a layer holds directly beats its sublayers. */
  static final class Layer {
    private final List<Layer> children = new ArrayList<>();
    private final Map<String, Layer> named = new HashMap<>();
    int rank;

    Layer anonymous() {
      var child = new Layer();
      children.add(child);
      return child;
    }

    Layer child(String path) {
      Layer layer = this;
      for (String name : path.split("\\.")) {
        Layer parent = layer;
        layer = parent.named.computeIfAbsent(name, key -> parent.anonymous());
      }
      return layer;
    }

    /** Numbers this layer and those in it from {@code first}, and returns the next number. */
    int rankFrom(int first) {
      rank = first;
      for (Layer child : children) {
        rank = child.rankFrom(rank);
      }
      return rank + 1;
    }
  }

  /**
   * The at-rules around a rule.
   *
   * @param containers the {@code @container} conditions, which depend on the element
   * @param applies false under a condition that we take to be false, but are not sure of
   * @param sure false if a browser might decide otherwise whether the rule applies
   */
  record Setting(Layer layer, List<List<Term>> containers, boolean applies, boolean sure) {
    Setting in(Layer other) {
      return new Setting(other, containers, applies, sure);
    }

    Setting guessed(boolean holds) {
      return new Setting(layer, containers, applies && holds, false);
    }
  }

  final Selector selector;
  final List<Declaration> declarations;
  final Setting setting;
  final int order;

  Rule(Selector selector, List<Declaration> declarations, Setting setting, int order) {
    this.selector = selector;
    this.declarations = declarations;
    this.setting = setting;
    this.order = order;
  }
}
