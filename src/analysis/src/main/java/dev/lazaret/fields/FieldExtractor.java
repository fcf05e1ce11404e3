package dev.lazaret.fields;

import dev.lazaret.document.Field;
import dev.lazaret.document.Location;
import dev.lazaret.fields.FieldFindings.Problem;
import dev.lazaret.payment.Supplier;
import dev.lazaret.text.Folding;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads a profile's fields from a document, and leaves out what the document doesn't settle. */
public final class FieldExtractor {
  private final Profile profile;
  private final FieldSource source;
  private final CandidateSearch search;
  private final Totals totals;
  private final FieldFindings findings = new FieldFindings();
  private final Map<FieldSpec, List<Candidate>> chosen = new HashMap<>();

  private FieldExtractor(Profile profile, FieldSource source) {
    this.profile = profile;
    this.source = source;
    search = new CandidateSearch(profile, source);
    Map<FieldRole, List<Candidate>> amounts = new EnumMap<>(FieldRole.class);
    profile.fields().stream()
        .filter(field -> field.role().isSum())
        .forEach(field -> amounts.put(field.role(), search.candidates(field)));
    totals = new Totals(amounts, search.lines(), search.reader().numbers());
  }

  /**
   * The fields in the profile's order.
   *
   * @param fieldsOnly whether free text is replaced by handles
   */
  public static Extraction extract(Profile profile, FieldSource source, boolean fieldsOnly) {
    return new FieldExtractor(profile, source).extract(fieldsOnly);
  }

  private Extraction extract(boolean fieldsOnly) {
    for (FieldSpec field : profile.fields()) {
      boolean sum = field.role().isSum();
      chosen.put(
          field, sum ? totals.chosen(field.role()) : choose(field, search.candidates(field)));
    }
    profile.fields().forEach(this::chooseFromOthers);
    var validator = new FieldValidator(source.harmless(), fieldsOnly, findings);
    var embedded =
        new XmlFields(
            source.values().stream().filter(value -> !value.visible()).toList(), search.reader());
    Map<String, Field> fields = new LinkedHashMap<>();
    for (FieldSpec spec : profile.fields()) {
      Optional<Field> field =
          spec.type() == FieldType.LIST
              ? validator.list(spec, checkedItems(spec))
              : validator.field(spec, chosen(spec));
      if (field.isPresent()) {
        fields.put(spec.name(), field.get());
        confirm(spec, embedded, field.get());
        if (spec.role() == FieldRole.TOTAL && totals.contradictory()) {
          findings.add(Problem.TOTAL_SUM, spec.name(), field.get().location());
        }
      } else if (profile.required().contains(spec.name()) && !findings.concerns(spec.name())) {
        findings.add(Problem.NOT_FOUND, spec.name(), null);
      }
    }
    return new Extraction(fields, findings.all(), validator.handles());
  }

  private List<Candidate> chosen(FieldSpec field) {
    return chosen.getOrDefault(field, List.of());
  }

  /** Chooses the best candidates. Different spellings of one name or code count as one. */
  private static List<Candidate> choose(FieldSpec field, List<Candidate> all) {
    List<Candidate> best = Candidate.best(all);
    boolean same =
        field.type().isOpen()
            && best.stream().map(one -> Folding.compact(one.value())).distinct().count() == 1;
    return same ? best.subList(0, 1) : best;
  }

  /** Adds what can be found only once other fields are known. */
  private void chooseFromOthers(FieldSpec field) {
    if (field.type() == FieldType.SUPPLIER_ID) {
      Location location =
          Location.in(source.supplier() == null ? Location.Part.FIELD : Location.Part.HEADER);
      List<String> ids = suppliers().stream().map(Supplier::id).toList();
      chosen.put(field, Candidate.of(ids, Rank.LABEL, location, -1));
      return;
    }
    if (search.isStructured()) {
      return;
    }
    var unlabelled = new UnlabelledSearch(search.lines(), search.reader());
    var all = new ArrayList<>(search.candidates(field));
    only(other -> other.name().equals(field.follows()))
        .ifPresent(other -> all.addAll(unlabelled.after(field, other.value())));
    if (all.isEmpty() && field.type() == FieldType.CURRENCY) {
      all.addAll(
          unlabelled.currencies(
              only(other -> other.role() == FieldRole.TOTAL).map(Candidate::line).orElse(-1)));
    } else if (all.isEmpty() && field.role() == FieldRole.ISSUED) {
      all.addAll(unlabelled.letterDate(field, profile.labels()));
    } else if (all.isEmpty() && field.role() == FieldRole.SUPPLIER) {
      all.addAll(
          unlabelled.letterhead(
              only(other -> other.role() == FieldRole.BUYER).map(Candidate::value).orElse("")));
    }
    if (!field.role().isSum()) {
      chosen.put(field, choose(field, all));
    }
  }

  private List<Supplier> suppliers() {
    return Optional.ofNullable(source.supplier())
        .or(
            () ->
                only(field -> field.role() == FieldRole.SUPPLIER)
                    .flatMap(name -> source.suppliers().withName(name.value())))
        .or(
            () ->
                only(field -> field.type() == FieldType.IBAN)
                    .flatMap(iban -> source.suppliers().withIban(iban.value())))
        .map(List::of)
        .orElseGet(() -> source.suppliers().namedIn(search.reader().foldedDocument()));
  }

  /** The settled value of the first field that fits. */
  private Optional<Candidate> only(Predicate<FieldSpec> wanted) {
    return profile.fields().stream()
        .filter(wanted)
        .findFirst()
        .map(this::chosen)
        .filter(values -> values.size() == 1)
        .map(values -> values.get(0));
  }

  private List<LineItem> checkedItems(FieldSpec list) {
    List<LineItem> items = search.items(list);
    Optional<Problem> problem = totals.checkLines(items);
    List<LineItem> complete = items.stream().filter(LineItem::isComplete).toList();
    if (problem.isPresent()
        && !complete.isEmpty()
        && complete.stream().allMatch(LineItem::addsUp)
        && totals.checkLines(complete).isEmpty()) {
      // The other rows only break a price down.
      return complete;
    }
    problem.ifPresent(
        found ->
            findings.add(
                found, list.name(), items.get(0).readings(FieldRole.AMOUNT).get(0).location()));
    if (problem.equals(Optional.of(Problem.INCOMPLETE))) {
      return List.of();
    }
    // An XML line may have allowances and a price unit in elements that the profile doesn't name.
    for (LineItem item : search.isStructured() ? List.<LineItem>of() : items) {
      if (item.isComplete() && !item.addsUp()) {
        findings.add(
            Problem.LINE_AMOUNT, list.name(), item.readings(FieldRole.AMOUNT).get(0).location());
      }
    }
    return items;
  }

  /**
   * Compares a printed value with the embedded XML. Nobody sees that XML, so it never supplies a
   * value. Names are not compared, since their spellings may differ.
   */
  private void confirm(FieldSpec spec, XmlFields embedded, Field field) {
    if (spec.type().isFreeText()
        || spec.type() == FieldType.LIST
        || spec.type() == FieldType.DAYS) {
      return;
    }
    List<String> hidden =
        Candidate.best(embedded.candidates(spec)).stream()
            .map(one -> comparable(spec, one))
            .toList();
    String printed = comparable(spec, chosen(spec).get(0));
    boolean agrees =
        spec.type() == FieldType.IBAN
            ? hidden.stream().allMatch(printed::equals)
            : hidden.contains(printed);
    if (!hidden.isEmpty() && !agrees) {
      findings.add(Problem.EMBEDDED_XML, spec.name(), field.location());
    }
  }

  /** A credit note prints with a minus what its XML has without. A BIC's XXX is optional. */
  private static String comparable(FieldSpec spec, Candidate candidate) {
    if (spec.type().isNumeric()) {
      return candidate.number().abs().toPlainString();
    }
    String compact = Folding.compact(candidate.value());
    return spec.type() == FieldType.BIC ? compact.replaceFirst("xxx$", "") : compact;
  }
}
