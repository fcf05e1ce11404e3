package dev.lazaret.worker.mail;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.text.WordComparison;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;

/**
 * Reports the versions of a body that a client does not show, if they say something else. Create it
 * just before the shown version is read, because it compares with what is added afterwards.
 */
final class Alternatives {
  private final ReadingBuilder out;
  private final int firstBlock;
  private final int firstRemoval;
  private @Nullable Set<String> known;

  Alternatives(ReadingBuilder out) {
    this.out = out;
    this.firstBlock = out.nextBlock();
    this.firstRemoval = out.finish(Format.EML).removals().size();
  }

  void compare(String version, String cause) {
    if (WordComparison.saysMore(version, known())) {
      out.remove(RemovalRule.OTHER_ALTERNATIVE, version.strip(), cause);
    }
  }

  void compareHtml(String version, String cause) {
    compare(Jsoup.parse(version).text(), cause);
  }

  /** Converters copy a page's alt text and hidden text too, and those have their own findings. */
  private Set<String> known() {
    if (known == null) {
      Reply.Reading soFar = out.finish(Format.EML);
      var text = new StringBuilder(soFar.title() == null ? "" : soFar.title());
      soFar
          .blocks()
          .subList(firstBlock, soFar.blocks().size())
          .forEach(block -> text.append('\n').append(block.text()));
      soFar
          .removals()
          .subList(firstRemoval, soFar.removals().size())
          .forEach(each -> text.append('\n').append(each.text()));
      known = WordComparison.vocabulary(text.toString());
    }
    return known;
  }
}
