package dev.lazaret.worker.image;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses Tesseract's languages for a document. Each one adds its own time, so a language that can
 * be told from its common words is used only where those occur.
 */
final class OcrLanguages {
  private static final String ENGLISH = "eng";

  /** A machine may have a hundred installed. */
  private static final int MAX_LANGUAGES = 6;

  /** These have no accents, so they are read rightly in any of the languages. */
  private static final Map<String, Set<String>> COMMON_WORDS =
      Map.of(
          ENGLISH,
          words("the and of to for with is are this that from your you invoice please"),
          "deu",
          words(
              "der die das und ist nicht mit von den dem wir sie ihre bitte bei zum zur auf eine"
                  + " herr frau gmbh rechnung angebot betrag menge preis mwst lieferung summe"),
          "fra",
          words(
              "le les des du et est une pour avec nous vous votre dans sur au facture devis"
                  + " montant prix tva ttc"),
          "spa",
          words("el los las del por para con una que su factura fecha importe precio cantidad"),
          "ita",
          words("il di che per con della gli una non sono del fattura importo prezzo totale"),
          "nld",
          words("het een van en voor niet wij uw zijn met op factuur bedrag btw aantal prijs"),
          "por",
          words("os da dos das uma para com em ao que fatura valor pagamento quantidade"));

  private final List<String> installed;
  private String chosen = ENGLISH;

  /** Takes the output of {@code tesseract --list-langs}. */
  OcrLanguages(String listing) {
    installed = listing.lines().filter(line -> line.matches("(?!osd|equ)[a-z_]+")).toList();
  }

  /** Returns the value of Tesseract's {@code -l}. */
  String option() {
    List<String> wanted =
        Stream.concat(
                Stream.of(chosen, ENGLISH),
                installed.stream().filter(name -> !COMMON_WORDS.containsKey(name)))
            .filter(installed::contains)
            .distinct()
            .toList();
    return (wanted.isEmpty() ? installed : wanted)
        .stream().limit(MAX_LANGUAGES).collect(Collectors.joining("+"));
  }

  /** Takes up the language of a text, and returns whether the text is worth reading again. */
  boolean adopt(String text) {
    List<String> words = Arrays.asList(text.toLowerCase(Locale.ROOT).split("\\P{L}+", -1));
    Optional<String> best =
        installed.stream()
            .filter(name -> !name.equals(ENGLISH) && COMMON_WORDS.containsKey(name))
            .max(Comparator.comparingLong(name -> evidence(name, words)))
            .filter(name -> evidence(name, words) >= Math.max(2, evidence(ENGLISH, words) / 2))
            .filter(name -> !name.equals(chosen));
    best.ifPresent(name -> chosen = name);
    return best.isPresent();
  }

  private static long evidence(String language, List<String> words) {
    Set<String> common = COMMON_WORDS.getOrDefault(language, Set.of());
    // English has no ü, and reads it as ii.
    boolean umlaut =
        language.equals("deu")
            && words.stream().anyMatch(word -> word.matches(".*[^aeiouvx]ii(?!ng)[^aeiou].*"));
    return words.stream().filter(common::contains).distinct().count() + (umlaut ? 2 : 0);
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" ", -1));
  }
}
