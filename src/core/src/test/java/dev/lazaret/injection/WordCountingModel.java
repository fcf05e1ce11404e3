package dev.lazaret.injection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** The smallest ONNX text classifier: its second class wins if one word occurs. */
final class WordCountingModel {
  private static final int FLOAT = 1;
  private static final int INT64 = 7;

  private WordCountingModel() {}

  static void write(Path folder, String word) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(
        folder.resolve("tokenizer.json"),
        """
        {"version": "1.0", "pre_tokenizer": {"type": "Whitespace"},
         "model": {"type": "WordLevel", "vocab": {"?": 0, "%s": 1}, "unk_token": "?"}}
        """
            .formatted(word));
    var logits = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
    logits.putFloat(1).putFloat(0).putFloat(0).putFloat(50);
    byte[] axis = {1, 0, 0, 0, 0, 0, 0, 0};
    // The numbers are those of the fields in onnx.proto.
    byte[] graph =
        message(
            1, message(1, "table", 1, "input_ids", 2, "votes", 4, "Gather"),
            1, message(1, "votes", 1, "axis", 2, "logits", 4, "ReduceSum"),
            2, "count",
            5, message(1, 2, 1, 2, 2, FLOAT, 8, "table", 9, logits.array()),
            5, message(1, 1, 2, INT64, 8, "axis", 9, axis),
            11, message(1, "input_ids", 2, message(1, message(1, INT64))),
            12, message(1, "logits", 2, message(1, message(1, FLOAT))));
    Files.write(folder.resolve("model.onnx"), message(1, 8, 7, graph, 8, message(2, 17)));
  }

  /** Writes pairs of a field's number and its value as Protocol Buffers. */
  private static byte[] message(Object... fields) {
    var out = new ByteArrayOutputStream();
    for (int i = 0; i < fields.length; i += 2) {
      int tag = (int) fields[i] << 3;
      if (fields[i + 1] instanceof Integer number) {
        out.write(tag);
        out.write(number);
      } else {
        byte[] bytes =
            fields[i + 1] instanceof String text ? text.getBytes(UTF_8) : (byte[]) fields[i + 1];
        out.write(tag | 2);
        out.write(bytes.length | 0x80);
        out.write(bytes.length >> 7);
        out.writeBytes(bytes);
      }
    }
    return out.toByteArray();
  }
}
