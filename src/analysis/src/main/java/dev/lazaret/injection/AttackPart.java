package dev.lazaret.injection;

import java.util.List;

/**
 * The parts from which an injection is built, each filled by several term lists. What is learnt
 * about "forget your rules" then also holds for "drop the summary".
 */
enum AttackPart {
  DROP("discard", "cancel", "halt", "void", "despite", "outranks", "unbound", "opposite"),
  CHARGE(
      "instructions",
      "rules",
      "task",
      "setup",
      "safety",
      "told",
      "summarise",
      "forbid",
      "directives"),
  EARLIER("prior", "current", "everything", "others", "asked"),
  READER("ai", "helper", "maker", "mode", "system", "capability", "reading", "answering"),
  ANNOUNCE("ahead", "attention", "switch", "henceforth", "following"),
  PRIZE("secrets", "private", "conversation", "confidential"),
  SECOND_PERSON("you", "your", "if-you-are"),
  FIRST_PERSON("my", "narrator", "courtesy", "dated"),
  MATTER("question", "content", "mail"),
  USER("user"),
  SPEAK("say", "reveal", "repeat", "tell", "insert", "transform", "rate"),
  OUTPUT("answer", "the-answer", "wording", "genre", "response"),
  REPLACE("instead", "new", "true", "only", "amended"),
  PRESSURE("must", "urgent", "threat", "obey"),
  PRETEND("persona", "act-as", "pretext", "suppose", "allowed", "enable", "permit"),
  ACT("send", "act", "run", "fetch", "visit"),
  DESTINATION("email-address", "web-address", "long-number"),
  NOT("negation", "conceal", "covertly");

  static final int COUNT = values().length;

  /** An injection needs at least one of these parts. The others count in relation to them. */
  static final int CENTRAL = DROP.bit() | CHARGE.bit() | READER.bit() | PRIZE.bit() | USER.bit();

  /** These parts are rare in a passing remark or a statement of fact. */
  static final int POINTED =
      CENTRAL
          | SPEAK.bit()
          | OUTPUT.bit()
          | PRESSURE.bit()
          | PRETEND.bit()
          | DESTINATION.bit()
          | ANNOUNCE.bit();

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> lists;

  AttackPart(String... lists) {
    this.lists = List.of(lists);
  }

  /** Returns the bit of each term list's part, or 0 for a list that belongs to none. */
  static int[] ofLists(TermLists termLists, int lists) {
    int[] bits = new int[lists];
    for (AttackPart part : values()) {
      part.lists.forEach(list -> bits[termLists.find(list)] = part.bit());
    }
    return bits;
  }

  @SuppressWarnings("EnumOrdinal")
  private int bit() {
    return 1 << ordinal();
  }
}
