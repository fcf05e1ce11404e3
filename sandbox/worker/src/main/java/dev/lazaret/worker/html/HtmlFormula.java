package dev.lazaret.worker.html;

import dev.lazaret.worker.FormulaWriter;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds the signs that MathML's layout stands for. The block writer writes what is between them. */
final class HtmlFormula extends FormulaWriter<PageBox> {
  private final HtmlSpanBuilder spans;
  private final Consumer<PageBox> writer;
  private final Consumer<String> signs;

  HtmlFormula(HtmlSpanBuilder spans, Consumer<PageBox> writer, Consumer<String> signs) {
    this.spans = spans;
    this.writer = writer;
    this.signs = signs;
  }

  /** A formula that is hidden gets no signs. */
  static boolean isLayout(PageBox box) {
    return isMathMlLayout(box.tag()) && showsText(box);
  }

  static boolean showsText(PageBox box) {
    for (BoxContent child : box.children) {
      if (child instanceof PageBox inner
          ? showsText(inner)
          : child instanceof TextRun run && run.seenLength() > 0) {
        return true;
      }
    }
    return false;
  }

  void layOut(PageBox box) {
    List<PageBox> parts = box.items();
    mathMl(
        box.tag(),
        box.attribute("linethickness"),
        parts,
        parts.stream().map(PageBox::tag).toList());
  }

  @Override
  protected void write(PageBox node) {
    writer.accept(node);
  }

  @Override
  protected void sign(String sign) {
    signs.accept(sign);
  }

  @Override
  protected void boundary() {
    spans.boundary();
  }

  @Override
  protected @Nullable String flatText(PageBox node) {
    List<PageBox> parts = node.items();
    if (!parts.isEmpty()) {
      return parts.size() > 1 || isMathMlLayout(node.tag()) ? null : flatText(parts.get(0));
    }
    var text = new StringBuilder();
    for (BoxContent child : node.children) {
      text.append(child instanceof TextRun run && run.hidden() == null ? run.text() : "");
    }
    return text.toString();
  }
}
