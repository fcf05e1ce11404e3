package dev.lazaret.detector;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** How both models are loaded and run. */
final class Onnx {
  private Onnx() {}

  /** Each question has a thread of its own, so a model needs no more. */
  static OrtSession.SessionOptions options() throws OrtException {
    OrtEnvironment.getEnvironment().setTelemetry(false);
    var options = new OrtSession.SessionOptions();
    options.setIntraOpNumThreads(1);
    return options;
  }

  /** A tokenizer that neither pads nor drops the end of a text. */
  static HuggingFaceTokenizer tokenizer(Path folder, boolean specialTokens) {
    try {
      return HuggingFaceTokenizer.newInstance(
          folder.resolve("tokenizer.json"),
          Map.of(
              "truncation", "false", "padding", "false", "addSpecialTokens", "" + specialTokens));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs one sequence, with those of the inputs that the model takes. Returns the first output. */
  static float[] run(OrtSession session, Map<String, long[]> inputs) throws OrtException {
    var tensors = new HashMap<String, OnnxTensor>();
    try {
      for (String name : session.getInputNames()) {
        if (inputs.containsKey(name)) {
          long[][] sequence = {inputs.get(name)};
          tensors.put(name, OnnxTensor.createTensor(OrtEnvironment.getEnvironment(), sequence));
        }
      }
      try (OrtSession.Result result = session.run(tensors)) {
        return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
      }
    } finally {
      tensors.values().forEach(OnnxTensor::close);
    }
  }
}
