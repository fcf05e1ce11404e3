package dev.lazaret.injection;

import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Lets an exception name a document's passage without holding its words. */
public final class PassageDigests {
  private PassageDigests() {}

  /** The SHA-256 of a passage, however its lines are wrapped. */
  public static String of(String passage) {
    return sha256(passage.replaceAll("(?U)\\s+", " ").strip());
  }

  static String sha256(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Replaces each exception's text in a pack with its digest, and keeps all line numbers. */
  static String inPlaceOfTexts(String yaml) {
    List<NodeTuple> texts;
    try {
      texts =
          entries(new Yaml().compose(new StringReader(yaml)), "exceptions")
              .flatMap(
                  list ->
                      list.getValueNode() instanceof SequenceNode all
                          ? all.getValue().stream()
                          : Stream.empty())
              .flatMap(exception -> entries(exception, "text"))
              .toList();
    } catch (YAMLException refusedWhenLoaded) {
      return yaml;
    }
    var result = new StringBuilder();
    int done = 0;
    for (NodeTuple text : texts) {
      int start = yaml.offsetByCodePoints(0, text.getKeyNode().getStartMark().getIndex());
      int end = yaml.offsetByCodePoints(0, text.getValueNode().getEndMark().getIndex());
      // An alias has the marks of its anchor, and loading refuses it.
      if (done <= start
          && start < end
          && text.getValueNode() instanceof ScalarNode passage
          && !passage.getValue().isEmpty()) {
        result.append(yaml, done, start).append("text_sha256: \"" + of(passage.getValue()) + '"');
        result.append(yaml.substring(start, end).replaceAll("[^\\r\\n]", ""));
        done = end;
      }
    }
    return result.append(yaml, done, yaml.length()).toString();
  }

  private static Stream<NodeTuple> entries(@Nullable Node node, String key) {
    return node instanceof MappingNode mapping
        ? mapping.getValue().stream()
            .filter(
                one -> one.getKeyNode() instanceof ScalarNode name && name.getValue().equals(key))
        : Stream.empty();
  }
}
