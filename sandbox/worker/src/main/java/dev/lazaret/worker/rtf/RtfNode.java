package dev.lazaret.worker.rtf;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A group, a control word or a run of text in an RTF file. */
sealed interface RtfNode {
  /** Text in the code page of its font, with escaped bytes resolved. */
  final class Bytes implements RtfNode {
    final byte[] bytes;

    Bytes(byte[] bytes) {
      this.bytes = bytes;
    }
  }

  /** A control word or symbol. Without a number its value is 1, which switches a property on. */
  record Word(String name, int value) implements RtfNode {}

  record Group(List<RtfNode> nodes) implements RtfNode {
    /** Returns the first control word, after any mark that the group may be ignored. */
    String name() {
      return words().map(Word::name).filter(name -> !name.equals("*")).findFirst().orElse("");
    }

    Stream<Word> words() {
      return nodes.stream().filter(Word.class::isInstance).map(Word.class::cast);
    }

    Stream<Group> groups() {
      return nodes.stream().filter(Group.class::isInstance).map(Group.class::cast);
    }

    Optional<Group> group(String name) {
      return groups().filter(group -> group.name().equals(name)).findFirst();
    }

    boolean has(String name) {
      return words().anyMatch(word -> word.name().equals(name));
    }

    int value(String name, int otherwise) {
      return words()
          .filter(word -> word.name().equals(name))
          .mapToInt(Word::value)
          .findFirst()
          .orElse(otherwise);
    }

    /** Returns what follows the group's name. */
    Group content() {
      int name =
          nodes.indexOf(words().filter(word -> !word.name().equals("*")).findFirst().orElse(null));
      return new Group(nodes.subList(name + 1, nodes.size()));
    }
  }
}
