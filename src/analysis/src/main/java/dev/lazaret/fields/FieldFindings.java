package dev.lazaret.fields;

import dev.lazaret.document.Finding;
import dev.lazaret.document.Location;
import dev.lazaret.wire.Coded;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What extraction reports, in its own words, once for each problem and field. */
final class FieldFindings {
  /** Why a value is left out, or how it disagrees. */
  enum Problem implements Coded {
    NOT_FOUND(false, "The profile requires this field, and the document shows no value for it."),
    AMBIGUOUS(
        false,
        "The document gives several values, or one that reads in two ways, and does not settle which is meant."),
    INVALID(false, "The value does not fit the profile."),
    UNSAFE(false, "The value did not pass the injection scan."),
    CHECK_DIGITS(false, "The IBAN's length or check digits are wrong."),
    INCOMPLETE(false, "The rows that could be read do not add up to the document's sums."),
    COLUMN_MISSING(false, "Some rows show no value for this column, or it could not be read."),
    QUOTED(false, "Only an earlier mail that this one quotes or forwards gives a value."),
    MODEL_UNSUPPORTED(
        false, "The model gave a value that the document does not show where it points."),
    MODEL_CONTRADICTED(
        false, "The model gave a value that does not agree with the document's other values."),
    MODEL_FAILED(false, "The model gave no usable answer in time. The operator's log says why."),
    MODEL_TOO_LONG(false, "The document is too long for the model reader. Split it."),
    TOTAL_SUM(true, "Net and tax do not add up to the total, so this value is left out."),
    LINE_SUM(true, "The line items do not add up to the net or the total."),
    LINE_AMOUNT(
        true,
        "A line's quantity and price do not give its amount, so the numbers in doubt are left out."),
    EMBEDDED_XML(
        true,
        "The XML embedded in the file gives another value than the printed one, which is delivered.");

    private final boolean mismatch;
    private final String words;

    Problem(boolean mismatch, String words) {
      this.mismatch = mismatch;
      this.words = words;
    }
  }

  private final Map<String, Finding> findings = new LinkedHashMap<>();

  void add(Problem problem, String field, @Nullable Location location) {
    String rule = "field." + problem.code();
    Finding earlier = findings.get(rule + field);
    findings.put(
        rule + field,
        new Finding(
            problem.mismatch ? Finding.Kind.FIELD_MISMATCH : Finding.Kind.FIELD_OMITTED,
            rule,
            problem.mismatch ? Finding.Action.FLAGGED : Finding.Action.OMITTED,
            earlier == null ? location : earlier.location(),
            earlier == null ? 1 : earlier.count() + 1,
            0,
            field,
            problem.words));
  }

  boolean concerns(String field) {
    return findings.values().stream().anyMatch(finding -> field.equals(finding.field()));
  }

  List<Finding> all() {
    return List.copyOf(findings.values());
  }
}
