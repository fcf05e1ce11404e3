package dev.lazaret.pipeline;

import dev.lazaret.analysis.Analysis;
import dev.lazaret.analysis.Inspection;
import dev.lazaret.analysis.Origin;
import dev.lazaret.analysis.Withholding;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Document;
import dev.lazaret.document.Outcome;
import dev.lazaret.document.Reason;
import dev.lazaret.wire.Reply;
import java.util.List;

/**
 * One file at one point of the routes. Each step takes one stage and returns the next, so the types
 * fix the order of the guards. A step may instead return {@link Withheld}, which passes untouched
 * to the conclusion.
 */
sealed interface Stage {
  IngestContext context();

  /** A stage before the conclusion, at which the file can still be withheld. */
  sealed interface Open extends Stage {
    Analysis analysis();

    default Inspection inspection() {
      return Inspection.NONE;
    }

    default List<Inspected> members() {
      return List.of();
    }

    default Withheld withheld(Withholding why, Inspection inspection) {
      return new Withheld(context(), inspection, analysis(), members(), why);
    }

    default Withheld rejected(Reason reason) {
      return withheld(Withholding.rejected(reason), inspection());
    }
  }

  /** A stage before any text is known. */
  sealed interface Unread extends Open {
    Origin origin();

    @Override
    default Analysis analysis() {
      return Analysis.unread(origin());
    }
  }

  /** A file that has been through {@code direct:inspect} with all of its members. */
  sealed interface Inspected extends Open {
    Inspected with(Analysis changed);
  }

  /** A URL that is yet to be fetched. */
  record Requested(IngestContext context, Origin origin) implements Unread {}

  /** A stored file whose evidence is to be analysed again. */
  record Stored(IngestContext context, Origin origin) implements Unread {}

  record Arrived(IngestContext context, Origin origin) implements Unread {}

  record Admitted(IngestContext context, Origin origin) implements Unread {}

  record Scanned(IngestContext context, Origin origin, Inspection inspection) implements Unread {}

  record Read(IngestContext context, Origin origin, Inspection inspection, Reply.Reading reading)
      implements Unread {}

  record Cleaned(IngestContext context, Inspection inspection, Analysis analysis) implements Open {
    Cleaned with(Analysis changed) {
      return new Cleaned(context, inspection, changed);
    }
  }

  record Neutralised(IngestContext context, Inspection inspection, Analysis analysis)
      implements Open {}

  record Unpacked(
      IngestContext context, Inspection inspection, Analysis analysis, List<Inspected> members)
      implements Open {}

  record Analysed(
      IngestContext context, Inspection inspection, Analysis analysis, List<Inspected> members)
      implements Inspected {
    @Override
    public Analysed with(Analysis changed) {
      return new Analysed(context, inspection, changed, members);
    }
  }

  /** A file whose content is not delivered. */
  record Withheld(
      IngestContext context,
      Inspection inspection,
      Analysis analysis,
      List<Inspected> members,
      Withholding why)
      implements Inspected {
    @Override
    public Withheld with(Analysis changed) {
      return new Withheld(context, inspection, changed, members, why);
    }
  }

  /** A file whose members all have their results. */
  record Finished(IngestContext context, Inspected file, List<Concluded> members)
      implements Stage {}

  record Concluded(IngestContext context, Arrival arrival, Outcome outcome) implements Stage {}

  record Validated(IngestContext context, Arrival arrival, Outcome outcome) implements Stage {}

  record Recorded(IngestContext context, Document document) implements Stage {}
}
