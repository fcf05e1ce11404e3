package dev.lazaret.worker.css;

import java.io.EOFException;
import java.io.IOException;
import org.htmlunit.cssparser.parser.javacc.CharStream;

/** Feeds a string to the library's lexer from a position that we can move. */
final class SourceChars implements CharStream {
  /** The lexer learns of the end by exception, and a stack trace each time would be slow. */
  private static final EOFException END = new EOFException();

  private final String source;
  private int start;
  int position;

  SourceChars(String source) {
    this.source = source;
  }

  @Override
  public char beginToken() throws IOException {
    start = position;
    return readChar();
  }

  @Override
  public char readChar() throws IOException {
    if (position >= source.length()) {
      throw END;
    }
    return source.charAt(position++);
  }

  @Override
  public void backup(int amount) {
    position -= amount;
  }

  @Override
  public String getImage() {
    return source.substring(start, position);
  }

  @Override
  public char[] getSuffix(int length) {
    return source.substring(position - length, position).toCharArray();
  }

  @Override
  public int getBeginColumn() {
    return start;
  }

  @Override
  public int getEndColumn() {
    return position;
  }

  @Override
  public int getBeginLine() {
    return 1;
  }

  @Override
  public int getEndLine() {
    return 1;
  }

  @Override
  public int getTabSize() {
    return 1;
  }

  @Override
  public boolean isTrackLineColumn() {
    return false;
  }

  @Override
  public void setTabSize(int size) {}

  @Override
  public void setTrackLineColumn(boolean track) {}

  @Override
  public void done() {}
}
