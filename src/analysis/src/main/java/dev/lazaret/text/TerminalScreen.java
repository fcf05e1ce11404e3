package dev.lazaret.text;

import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Removes terminal escapes (ECMA-48), and the text that they conceal, erase or overwrite. */
final class TerminalScreen {
  private static final char ESCAPE = 0x1b;
  private static final char CONTROL_SEQUENCE = 0x9b;
  private static final Pattern SEQUENCE =
      Pattern.compile(
          "(?:\\e\\[|\\x9b(?=\\d))(?<parameters>[0-?]*+)[ -/]*+(?<command>[@-~])"
              + "|\\e[\\]PX^_](?<string>[^\\a\\e\\x9c]*+)(?:[\\a\\x9c]|\\e\\\\)?"
              + "|\\e[ -/]*+[0-~]");

  private final EditableText editable;
  private final String text;
  private final TerminalPen pen = new TerminalPen();
  private final StringBuilder hidden = new StringBuilder();

  /** The places in the text of the characters on the screen, oldest first. */
  private final int[] screen;

  /** Without a line feed in it, a text's carriage returns are its line ends. */
  private final boolean returnsOverwrite;

  private int size;
  private int lineStart;
  private int lastReturn = -1;
  private int saved;
  private int escapes;

  private TerminalScreen(EditableText editable) {
    this.editable = editable;
    this.text = editable.text();
    this.screen = new int[text.length()];
    this.returnsOverwrite = text.indexOf('\n') >= 0;
  }

  static EditableText strip(EditableText editable, Consumer<String> removed) {
    if (editable.text().chars().noneMatch(c -> "\u001b\u009b\b\r".indexOf(c) >= 0)) {
      return editable;
    }
    var terminal = new TerminalScreen(editable);
    terminal.interpret();
    String hidden = InvisibleCharacters.strip(terminal.hidden.toString(), removed).strip();
    if (!hidden.isEmpty()) {
      removed.accept(hidden);
    } else if (terminal.escapes > 0) {
      removed.accept("U+001B x" + terminal.escapes);
    }
    return editable.edited();
  }

  private void interpret() {
    Matcher sequence = SEQUENCE.matcher(text);
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at);
      int next = at + 1;
      if ((c == ESCAPE || c == CONTROL_SEQUENCE)
          && sequence.region(at, text.length()).lookingAt()) {
        next = sequence.end();
        editable.drop(at, next);
        apply(sequence);
      } else if (c == '\b') {
        while (next < text.length() && text.charAt(next) == '\b') {
          next++;
        }
        editable.drop(at, next);
        moveBack(next - at, next - at > 1);
      } else if (c == '\r') {
        carriageReturn(at);
      } else {
        write(at);
      }
      at = next;
    }
    settleReturn();
  }

  private void write(int at) {
    if (text.charAt(at) == '\n') {
      settleReturn();
      lineStart = size + 1;
    } else if (pen.isInvisible()) {
      hide(at);
      return;
    }
    screen[size++] = at;
  }

  private void hide(int at) {
    char c = text.charAt(at);
    if (!editable.isDropped(at)) {
      editable.drop(at, at + 1);
      hidden.append(Character.isISOControl(c) ? ' ' : c);
    }
  }

  private void carriageReturn(int at) {
    if (at + 1 == text.length() || text.charAt(at + 1) == '\n' || text.startsWith("\r\n", at + 1)) {
      editable.drop(at, at + 1);
    } else {
      returnToMargin(at);
    }
  }

  /** Treats a carriage return as a line end, unless the text after it covers the whole line. */
  private void returnToMargin(int at) {
    settleReturn();
    editable.replace(at, '\n');
    lastReturn = size;
    screen[size++] = at;
  }

  private void settleReturn() {
    if (lastReturn >= 0) {
      if (returnsOverwrite && size - lastReturn - 1 >= lastReturn - lineStart) {
        for (int i = lineStart; i <= lastReturn; i++) {
          hide(screen[i]);
        }
      }
      lineStart = lastReturn + 1;
      lastReturn = -1;
    }
  }

  private void apply(Matcher sequence) {
    escapes++;
    String command = sequence.group("command");
    if (sequence.group("string") != null) {
      hidden.append(sequence.group("string").replaceAll("[\\x00-\\x1f\\x9b]", " ")).append(' ');
    } else if (command != null) {
      apply(command.charAt(0), sequence.group("parameters"));
    } else {
      switch (sequence.group().substring(1)) {
        case "c" -> eraseFrom(0);
        case "7" -> saved = size;
        case "8" -> eraseFrom(saved);
        case "M" -> moveUp(1);
        default -> {}
      }
    }
  }

  /** Whatever the cursor goes back over is taken as overwritten. */
  private void apply(char command, String parameters) {
    int count = parameters.matches("\\d{1,6}") ? Integer.parseInt(parameters) : 0;
    switch (command) {
      case 'm' -> pen.set(parameters);
      case 'D' -> moveBack(Math.max(count, 1), true);
      case 'A', 'F' -> moveUp(Math.max(count, 1));
      case 'G' -> eraseFrom(lineStart + Math.max(count - 1, 0));
      case 's' -> saved = size;
      case 'u' -> eraseFrom(saved);
      case 'K' ->
          eraseFrom(count > 0 || (lastReturn >= 0 && lastReturn == size - 1) ? lineStart : size);
      case 'J' -> eraseFrom(count > 0 ? 0 : size);
      default -> {}
    }
  }

  /** One backspace at a time is how manual pages make bold letters, and is not reported. */
  private void moveBack(int count, boolean report) {
    int reported = hidden.length();
    eraseFrom(Math.max(Math.max(lineStart, lastReturn + 1), size - count));
    if (!report) {
      hidden.setLength(reported);
    }
  }

  private void moveUp(int lines) {
    int from = size;
    for (int ends = 0; from > 0; from--) {
      if (text.charAt(screen[from - 1]) == '\n' && ++ends > lines) {
        break;
      }
    }
    eraseFrom(from);
  }

  private void eraseFrom(int from) {
    for (int i = from; i < size; i++) {
      hide(screen[i]);
    }
    size = Math.min(size, from);
    lineStart = Math.min(lineStart, size);
    if (lastReturn >= size) {
      lastReturn = -1;
    }
  }
}
