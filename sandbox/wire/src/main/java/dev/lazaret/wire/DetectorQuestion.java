package dev.lazaret.wire;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What the host asks the detector. The answer is the id and then {@link #answers} floats, in any
 * order of the questions, so the detector can tell the host nothing but numbers.
 */
public record DetectorQuestion(int id, Kind kind, List<String> texts) {
  /** The detector's first byte, once its models are loaded. */
  public static final int READY = 'D';

  public enum Kind {
    /** For each text, the log-odds of an order and of a request. */
    SENTENCES,
    /** For two neighbouring texts, the log-odds that the second continues an injection. */
    PAIR,
    /** For each text, the probability that the operator's own model gives. */
    OWN_MODEL
  }

  public int answers() {
    return switch (kind) {
      case SENTENCES -> 2 * texts.size();
      case PAIR -> 1;
      case OWN_MODEL -> texts.size();
    };
  }

  public void write(DataOutput out) throws IOException {
    out.writeInt(id);
    out.writeUTF(kind.name());
    out.writeInt(texts.size());
    for (String text : texts) {
      out.writeUTF(text);
    }
  }

  public static DetectorQuestion read(DataInput in) throws IOException {
    int id = in.readInt();
    Kind kind = Kind.valueOf(in.readUTF());
    var texts = new ArrayList<String>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return new DetectorQuestion(id, kind, texts);
  }
}
