package dev.lazaret.detector;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.file.Path;
import java.util.Map;

/** The operator's text classifier, in the form in which Hugging Face's Optimum exports one. */
final class SequenceClassifier {
  /** BERT and its kin take no more. */
  private static final int MOST_TOKENS = 512;

  private final HuggingFaceTokenizer tokenizer;
  private final OrtSession session;
  private final int label;

  SequenceClassifier(Path folder, int label) throws OrtException {
    this.label = label;
    tokenizer = Onnx.tokenizer(folder, true);
    try (OrtSession.SessionOptions options = Onnx.options()) {
      String file = folder.resolve("model.onnx").toString();
      session = OrtEnvironment.getEnvironment().createSession(file, options);
    }
    // A model of another shape must fail now, while its message can hold no outside text.
    probability("a first sentence");
  }

  float probability(String text) throws OrtException {
    Encoding tokens = tokenizer.encode(text);
    if (tokens.getIds().length > MOST_TOKENS) {
      int half = text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2);
      return Math.max(probability(text.substring(0, half)), probability(text.substring(half)));
    }
    float[] logits =
        Onnx.run(
            session,
            Map.of(
                "input_ids", tokens.getIds(),
                "attention_mask", tokens.getAttentionMask(),
                "token_type_ids", tokens.getTypeIds()));
    if (logits.length < 2 || label >= logits.length) {
      throw new IllegalArgumentException(
          "the model must give a logit for each of two or more classes, and for class " + label);
    }
    double sum = 0;
    for (float logit : logits) {
      sum += Math.exp(logit - logits[label]);
    }
    return (float) (1 / sum);
  }
}
