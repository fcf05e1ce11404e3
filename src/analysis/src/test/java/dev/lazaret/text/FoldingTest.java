package dev.lazaret.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.util.VersionInfo;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FoldingTest {
  @Test
  void theFoldingOfStoredDigestsDoesNotChange() {
    assertEquals(-1529313404, checksum(point -> Folding.fold(Character.toString(point))));
  }

  @Test
  void theFoldingThatTheClassifierLearnedDoesNotChange() {
    assertEquals(-516464348, checksum(Folding::canonical));
  }

  /** Covers the characters that Java 17 knows, so that a newer Java gives the same sum. */
  private static int checksum(IntFunction<String> folding) {
    return IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
        .filter(Character::isDefined)
        .filter(point -> UCharacter.getAge(point).compareTo(VersionInfo.UNICODE_13_0) <= 0)
        .reduce(0, (sum, point) -> 31 * sum + folding.apply(point).hashCode());
  }
}
