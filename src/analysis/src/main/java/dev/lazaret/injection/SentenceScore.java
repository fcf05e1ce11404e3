package dev.lazaret.injection;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What each model made of one sentence, from 0 to 1. A score is absent if that model did not read
 * the sentence. Offsets count UTF-16 units of the text as it was given.
 *
 * @param firstStage from 0.5, the sentence goes on to the encoder
 */
public record SentenceScore(
    int start,
    int end,
    double firstStage,
    @Nullable Double encoder,
    @Nullable Double request,
    @Nullable Double ownModel,
    @Nullable Double endpoint) {

  /** The scores that it has, under the names that operators see, in the order of reading. */
  public Map<String, Double> byModel() {
    var scores = new LinkedHashMap<String, Double>();
    scores.put("first-stage", firstStage);
    scores.computeIfAbsent("encoder", name -> encoder);
    scores.computeIfAbsent("request", name -> request);
    scores.computeIfAbsent("own-model", name -> ownModel);
    scores.computeIfAbsent("endpoint", name -> endpoint);
    return scores;
  }

  SentenceScore at(int from, int to) {
    return new SentenceScore(from, to, firstStage, encoder, request, ownModel, endpoint);
  }
}
