package dev.lazaret.analysis;

import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;

/** Why a file's content is not delivered. */
public record Withholding(Verdict verdict, Reason reason) {
  public static Withholding rejected(Reason reason) {
    return new Withholding(Verdict.REJECTED, reason);
  }

  public static Withholding quarantined(String code, String message) {
    return new Withholding(Verdict.QUARANTINED, new Reason(code, message));
  }
}
