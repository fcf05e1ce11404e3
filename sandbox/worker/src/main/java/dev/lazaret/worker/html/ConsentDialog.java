package dev.lazaret.worker.html;

import dev.lazaret.worker.browser.BoxStyle;
import dev.lazaret.worker.browser.PageWord;
import dev.lazaret.worker.browser.PixelJudge;
import dev.lazaret.worker.browser.Snapshot;
import dev.lazaret.worker.browser.Tab;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** Dismisses a consent dialog by its own least-consenting button. */
final class ConsentDialog {
  private static final Pattern TOPIC =
      Pattern.compile(
          "(?iu)cookie|consent|your privacy|tracking|einwillig|privatsphäre|traceurs|informasjonskapsl");

  /** Labels from the least consenting to the most. */
  private static final List<Pattern> LABELS =
      Stream.of(
              "reject|decline|refuse|deny|disagree|do not (accept|agree|consent)|don.t (accept|agree)|no,? thanks|without (accept|agree)|ablehnen|nicht (zustimmen|einverstanden)|refuser|sans accepter|rechazar|rifiut|senza accettare|weiger|afwijzen|rejeitar|recusar|odrzu|avvis|afvis|neka",
              "necessary|essential|required|notwendig|erforderlich|essenziell|nécessaire|essentiel|necesari|necessari|noodzakelijk|niezbędn|nødvendig|nödvändig",
              "^(close|dismiss|schließen|fermer|cerrar|chiudi|sluiten|[×✕✖x])$",
              "^(ok|okay|got it|i understand|understood|verstanden|continue)\\W*$",
              "accept|agree|allow|akzeptier|zustimm|einverstanden|acept|accett|aceit|akkoord|akcept|godta|godkänn")
          .map(label -> Pattern.compile("(?iu)" + label))
          .toList();

  private static final int MAX_LABEL = 50;

  private ConsentDialog() {}

  /** Returns the button that was clicked, if the page had one in view. */
  static Optional<Element> click(Tab tab, Snapshot page) {
    List<Element> buttons =
        page
            .document()
            .select(
                "button, [role=button], input[type=button], input[type=submit], a:not([href]), a[href^=#], a[href^=javascript:]")
            .stream()
            .filter(
                button ->
                    page.style(button) != null
                        && rank(button) < LABELS.size()
                        && isInDialog(button, page))
            .sorted(Comparator.comparingInt(ConsentDialog::rank))
            .toList();
    if (buttons.isEmpty()) {
      return Optional.empty();
    }
    var judge = new PixelJudge(tab, page);
    judge.judge(buttons.stream().flatMap(page::wordsWithin).distinct().toList());
    return buttons.stream()
        .filter(
            button ->
                page.wordsWithin(button)
                    .filter(PageWord::isSeen)
                    .findFirst()
                    .map(judge::click)
                    .orElse(false))
        .findFirst();
  }

  private static int rank(Element button) {
    String label = button.text();
    int rank = label.length() > MAX_LABEL ? LABELS.size() : 0;
    while (rank < LABELS.size() && !LABELS.get(rank).matcher(label).find()) {
      rank++;
    }
    return rank;
  }

  private static boolean isInDialog(Element button, Snapshot page) {
    for (Element around : button.parents()) {
      BoxStyle style = page.style(around);
      boolean floating =
          (style != null && style.pinned())
              || around.is("dialog, [role~=dialog], [aria-modal=true]");
      if (floating && TOPIC.matcher(around.text()).find()) {
        return true;
      }
    }
    return false;
  }
}
