package dev.lazaret.fields;

import dev.lazaret.document.Mail;
import dev.lazaret.fields.TextLine.Piece;
import dev.lazaret.text.Folding;
import dev.lazaret.wire.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A mail's lines, parted into the sender's own and those of earlier mails that it repeats. */
record QuotedHistory(List<TextLine> own, List<TextLine> quoted) {
  private static final int LONGEST_MARKER = 300;

  /** A repeated header has From, Date and Subject within this many lines. */
  private static final int HEADER_LINES = 7;

  private static final Pattern SEPARATOR =
      Pattern.compile(
          "[-_=* ]*(?:(?:original|previous|(?:begin )?forwarded|reply) (?:message|e?-?mail)|forwarded by .*"
              + "|(?:ursprungliche|original-?|(?:anfang der )?weitergeleiteten?) ?nachricht"
              + "|(?:debut du )?(?:message|mail|e-mail) (?:d'origine|original|transfere|reexpedie)"
              + "|(?:inicio del )?mensaje (?:original|reenviado)|(?:inizio )?messaggio (?:originale|inoltrato)"
              + "|(?:oorspronkelijk|origineel|(?:begin )?doorgestuurd) bericht|mensagem (?:original|encaminhada)"
              + "|wiadomosc oryginalna|oryginalna wiadomosc|ursprungligt meddelande|oprindelig meddelelse)[-_=*: ]*");

  private static final Pattern WROTE =
      Pattern.compile(
          "\\b(?:wrote|writes|schrieb|a ecrit|escribio|ha scritto|schreef|geschreven|escreveu|napisal|pisze|skrev|kirjoitti)\\b.*: ?-*$"
              + "|\\bwrote -+$|<[^<> ]+@[^<> ]+> ?:$");
  private static final Pattern YEAR_OR_ADDRESS = Pattern.compile("[0-9]{2}|@");
  private static final Pattern ATTRIBUTION_START =
      Pattern.compile("(?:on|am|le|el|il|op|em|den) .*[0-9]{2}");

  private static final Pattern FROM = header("from|von|de|da|van|od|fran|fra");
  private static final Pattern SENT =
      header(
          "sent|gesendet|envoye(?: le)?|enviad[oa](?: el| em)?|inviato|verzonden|wyslano|skickat|sendt");
  private static final Pattern DATE = header("date|datum|fecha|data|dato");
  private static final Pattern SUBJECT =
      header("subject|betreff|objet|sujet|asunto|oggetto|onderwerp|assunto|temat|amne|emne");
  private static final Pattern TO = header("to|an|a|para|pour|aan|do|till?|cc");
  private static final Pattern CLOCK_OR_ADDRESS = Pattern.compile("[0-9]:[0-9]{2}|@");

  private static Pattern header(String names) {
    return Pattern.compile("\\*{0,2}(?:" + names + ") ?:");
  }

  /** Only mail and plain text, which may be a pasted mail, have a history. */
  static QuotedHistory of(List<TextLine> lines, List<Block> blocks, @Nullable Mail mail) {
    if (mail == null && (blocks.isEmpty() || !(blocks.get(0) instanceof Block.Verbatim))) {
      return new QuotedHistory(lines, List.of());
    }
    List<String> texts = lines.stream().map(QuotedHistory::start).toList();
    var history = new QuotedHistory(new ArrayList<>(), new ArrayList<>());
    boolean reply = mail != null && mail.inReplyTo() != null;
    boolean toTheEnd = false;
    boolean inQuote = false;
    boolean announced = false;
    for (int i = 0; i < lines.size(); i++) {
      Integer index = lines.get(i).pieces().get(0).location().block();
      Block block = index == null ? null : blocks.get(index);
      boolean attribution = isAttribution(texts, i);
      reply |= attribution;
      boolean marked =
          (texts.get(i).startsWith(">") && (reply || mail != null))
              || (block instanceof Block.Quote && reply);
      // A table or a list inside a quote carries no mark of its own.
      boolean unmarkable =
          !(block instanceof Block.Paragraph
              || block instanceof Block.Verbatim
              || block instanceof Block.Quote);
      boolean opensHistory =
          SEPARATOR.matcher(texts.get(i)).matches()
              || ((mail != null || i > HEADER_LINES / 2) && isHeader(texts, i));
      toTheEnd |= !marked && (opensHistory || (announced && !attribution && !unmarkable));
      inQuote = marked || attribution || (inQuote && unmarkable);
      announced = attribution || (announced && !marked);
      if (toTheEnd || inQuote) {
        unmarked(lines.get(i), history.quoted);
      } else {
        history.own.add(lines.get(i));
      }
    }
    return history;
  }

  private static String start(TextLine line) {
    String text = line.text();
    return Folding.fold(text.substring(0, Math.min(text.length(), LONGEST_MARKER)));
  }

  /** "On 3 May, Ann wrote:", which may be wrapped. */
  private static boolean isAttribution(List<String> texts, int index) {
    String text = texts.get(index);
    if (WROTE.matcher(text).find()) {
      return YEAR_OR_ADDRESS.matcher(text).find()
          || text.endsWith("wrote:")
          || (index > 0 && ATTRIBUTION_START.matcher(texts.get(index - 1)).lookingAt());
    }
    return index + 1 < texts.size()
        && ATTRIBUTION_START.matcher(text).lookingAt()
        && !text.endsWith(".")
        && WROTE.matcher(text + " " + texts.get(index + 1)).find()
        && !ATTRIBUTION_START.matcher(texts.get(index + 1)).lookingAt();
  }

  /** The head of a letter has the same words, but no time of day and no address. */
  private static boolean isHeader(List<String> texts, int index) {
    if (!FROM.matcher(texts.get(index)).lookingAt()) {
      return false;
    }
    List<String> lines = texts.subList(index, Math.min(texts.size(), index + HEADER_LINES));
    boolean timed =
        has(lines, SENT)
            || (has(lines, DATE)
                && lines.stream()
                    .filter(line -> DATE.matcher(line).lookingAt() || line.equals(lines.get(0)))
                    .anyMatch(line -> CLOCK_OR_ADDRESS.matcher(line).find()));
    return timed && (has(lines, SUBJECT) || (has(lines, SENT) && has(lines, TO)));
  }

  private static boolean has(List<String> lines, Pattern header) {
    return lines.stream().anyMatch(line -> header.matcher(line).lookingAt());
  }

  private static void unmarked(TextLine line, List<TextLine> into) {
    var pieces = new ArrayList<Piece>();
    for (Piece piece : line.pieces()) {
      String text = piece.text().replaceFirst("^[> ]+", "");
      if (!text.isEmpty()) {
        pieces.add(Piece.of(text, piece.left(), piece.right(), piece.location()));
      }
    }
    if (!pieces.isEmpty()) {
      into.add(new TextLine(line.region(), line.top(), line.height(), line.continued(), pieces));
    }
  }
}
