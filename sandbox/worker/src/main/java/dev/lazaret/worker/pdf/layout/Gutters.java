package dev.lazaret.worker.pdf.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The upright white channels that run between the items of some rows. */
record Gutters(List<Stretch> inked, float minimum) {
  /** A part of the page's width. */
  record Stretch(float from, float to) {
    float middle() {
      return (from + to) / 2;
    }
  }

  static Gutters of(ElementRow row) {
    float size = row.hasTable() ? 10 : Math.min(12, row.main().size());
    return new Gutters(List.of(), 0.6f * size).with(row);
  }

  Gutters with(ElementRow row) {
    var all = new ArrayList<>(inked);
    row.items().forEach(item -> all.add(new Stretch(item.box().x(), item.box().right())));
    all.sort(Comparator.comparingDouble(Stretch::from));
    var merged = new ArrayList<Stretch>();
    for (Stretch stretch : all) {
      int last = merged.size() - 1;
      if (last >= 0 && stretch.from() - merged.get(last).to() < minimum) {
        Stretch before = merged.get(last);
        merged.set(last, new Stretch(before.from(), Math.max(before.to(), stretch.to())));
      } else {
        merged.add(stretch);
      }
    }
    return new Gutters(merged, minimum);
  }

  List<Stretch> channels() {
    var channels = new ArrayList<Stretch>();
    for (int i = 1; i < inked.size(); i++) {
      channels.add(new Stretch(inked.get(i - 1).to(), inked.get(i).from()));
    }
    return channels;
  }

  /** Returns whether some of a channel is still white. */
  boolean keeps(Stretch channel) {
    return inked.stream()
        .noneMatch(ink -> ink.from() <= channel.from() && ink.to() >= channel.to());
  }

  /** Returns the index of the inked stretch that an item overlaps most, or is nearest to. */
  int column(PageElement item) {
    int best = 0;
    for (int column = 1; column < inked.size(); column++) {
      best = overlap(item, column) > overlap(item, best) ? column : best;
    }
    return best;
  }

  private float overlap(PageElement item, int column) {
    Stretch stretch = inked.get(column);
    return Math.min(stretch.to(), item.box().right()) - Math.max(stretch.from(), item.box().x());
  }
}
