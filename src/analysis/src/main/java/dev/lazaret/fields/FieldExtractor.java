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
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a profile's fields from a document, and leaves out what the document doesn't settle. */
public final class FieldExtractor {
  private static final Pattern ATTACHED =
      Pattern.compile(
          "attach|enclos|anbei|anhang|anlage|beigefugt|joint|adjunt|allegat|bijlage|bijgevoegd");
  private static final Pattern MAIL_DATE = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}T");

  private final Profile profile;
  private final FieldSource source;
  private final CandidateSearch search;
  private final QuotedHistory history;
  private final Totals totals;
  private final ArithmeticCheck arithmetic;
  private final FieldFindings findings = new FieldFindings();
  private final Map<FieldSpec, List<Candidate>> chosen = new HashMap<>();

  FieldExtractor(Profile profile, FieldSource source, ModelValues given) {
    this.profile = profile;
    this.source = source;
    history =
        QuotedHistory.of(LineLayout.of(source.blocks(), false), source.blocks(), source.mail());
    search = new CandidateSearch(profile, source, history.own());
    search.add(given);
    Map<FieldRole, List<Candidate>> amounts = new EnumMap<>(FieldRole.class);
    profile.fields().stream()
        .filter(field -> field.role().isSum())
        .forEach(field -> amounts.put(field.role(), search.candidates(field)));
    if (!search.isStructured()) {
      boolean offer =
          search.type().filter(stated -> stated.type() == DocumentType.QUOTATION).isPresent();
      SumSentences.correct(amounts, search.lines(), search.reader(), offer);
    }
    totals = new Totals(amounts, search.lines(), search.reader().numbers());
    arithmetic = new ArithmeticCheck(totals, search, findings);
  }

  /**
   * The fields in the profile's order.
   *
   * @param fieldsOnly whether free text is replaced by handles
   */
  public static Extraction extract(Profile profile, FieldSource source, boolean fieldsOnly) {
    return extract(profile, source, fieldsOnly, null);
  }

  /** As above, and a model is asked for what the labels don't find. */
  public static Extraction extract(
      Profile profile, FieldSource source, boolean fieldsOnly, @Nullable ReadingModel model) {
    Extraction flat =
        model == null
            ? new FieldExtractor(profile, source, ModelValues.NONE).extract(fieldsOnly)
            : ModelReader.extract(profile, source, fieldsOnly, model);
    return new Extraction(NestedFields.of(profile, flat.fields()), flat.findings(), flat.handles());
  }

  CandidateSearch search() {
    return search;
  }

  Extraction extract(boolean fieldsOnly) {
    for (FieldSpec field : profile.fields()) {
      boolean sum = field.role().isSum();
      chosen.put(
          field, sum ? totals.chosen(field.role()) : choose(field, search.candidates(field)));
    }
    profile.fields().forEach(this::chooseFromOthers);
    profile.fields().forEach(this::derive);
    Map<FieldSpec, List<LineItem>> rows = new HashMap<>();
    for (FieldSpec list : profile.fields()) {
      if (!list.columns().isEmpty()) {
        rows.put(list, list.role() == FieldRole.BANK ? accounts(list) : arithmetic.rows(list));
      }
    }
    var validator = new FieldValidator(source.harmless(), fieldsOnly, findings);
    var embedded =
        new XmlFields(
            source.values().stream().filter(value -> !value.visible()).toList(), search.reader());
    Map<String, Field> fields = new LinkedHashMap<>();
    for (FieldSpec spec : profile.fields()) {
      Optional<Problem> objection = arithmetic.objection(spec.role());
      if (objection.isPresent()) {
        findings.add(objection.get(), spec.name(), chosen(spec).get(0).location());
        continue;
      }
      Optional<Field> field =
          spec.element().isPresent()
              ? validator.values(spec, search.valueLists(spec))
              : spec.type() == FieldType.LIST
                  ? validator.list(spec, rows.getOrDefault(spec, List.of()))
                  : validator.field(spec, chosen(spec));
      if (field.isPresent()) {
        fields.put(spec.name(), field.get());
        confirm(spec, embedded, field.get());
      }
    }
    reportMissing(fields.keySet());
    return new Extraction(fields, findings.all(), validator.handles());
  }

  private void reportMissing(Set<String> delivered) {
    var quoted =
        history.quoted().isEmpty() ? null : new CandidateSearch(profile, source, history.quoted());
    for (FieldSpec spec : profile.fields()) {
      if (delivered.contains(spec.name()) || findings.concerns(spec.name())) {
        continue;
      }
      if (quoted != null && !(quoted.candidates(spec).isEmpty() && quoted.items(spec).isEmpty())) {
        findings.add(Problem.QUOTED, spec.name(), null);
      } else if (profile.required().contains(spec.name())) {
        findings.add(Problem.NOT_FOUND, spec.name(), null);
      }
    }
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
    } else if (field.role() == FieldRole.SUPPLIER
        && all.stream().allMatch(FieldExtractor::mayBeContact)) {
      String buyer =
          only(other -> other.role() == FieldRole.BUYER).map(Candidate::value).orElse("");
      List<Candidate> companies =
          new SupplierNames(search.lines(), buyer, source.mail())
              .find(hasSum() || hasPricedItems());
      if (!companies.isEmpty()) {
        all.clear();
        all.addAll(companies);
      }
    }
    if (!field.role().isSum()) {
      chosen.put(field, choose(field, all));
    }
  }

  /** "From: Tom Reeves" names the company only where nothing else does. */
  private static boolean mayBeContact(Candidate supplier) {
    return supplier.rank() != Rank.LABEL && !SupplierNames.hasLegalForm(supplier.value());
  }

  private boolean hasSum() {
    return !totals.chosen(FieldRole.NET).isEmpty() || !totals.chosen(FieldRole.TOTAL).isEmpty();
  }

  private boolean hasPricedItems() {
    return profile.fields().stream()
        .flatMap(field -> search.items(field).stream())
        .anyMatch(LineItem::isPriced);
  }

  /** Adds the values that are not printed as such, but follow from what is. */
  private void derive(FieldSpec field) {
    if (field.role() == FieldRole.DOCUMENT_TYPE) {
      chosen.put(field, documentType(field));
    } else if (field.role() == FieldRole.ISSUED) {
      chosen.put(field, issued());
    } else if (field.role() == FieldRole.VALID_UNTIL && chosen(field).isEmpty()) {
      List<String> issued = issued().stream().map(Candidate::value).toList();
      chosen.put(
          field, Candidate.best(Validity.ends(field, search.lines(), search.reader(), issued)));
    }
  }

  /** An invoice for less than nothing is a credit note, whatever its title. */
  private List<Candidate> documentType(FieldSpec field) {
    boolean credit =
        only(other -> other.role() == FieldRole.TOTAL)
            .filter(total -> total.number().signum() < 0)
            .isPresent();
    return search.type().stream()
        .map(
            stated -> {
              var printed = new Candidate(stated.type().code(), Rank.LABEL, stated.location(), -1);
              boolean invoice =
                  stated.type() == DocumentType.INVOICE
                      || stated.type() == DocumentType.CORRECTED_INVOICE;
              return credit && invoice ? printed.derived(DocumentType.CREDIT_NOTE.code()) : printed;
            })
        .filter(
            type ->
                field
                    .choices()
                    .valueStream()
                    .anyMatch(choice -> choice.asText().equals(type.value())))
        .toList();
  }

  /** The printed date, or that of a mail whose own text is the document. */
  private List<Candidate> issued() {
    List<Candidate> printed =
        profile.fields().stream()
            .filter(field -> field.role() == FieldRole.ISSUED)
            .limit(1)
            .flatMap(field -> chosen(field).stream())
            .toList();
    String sent = source.mail() == null ? null : source.mail().date();
    if (!printed.isEmpty()
        || sent == null
        || !MAIL_DATE.matcher(sent).lookingAt()
        || !isOfferItself()) {
      return printed;
    }
    return List.of(
        new Candidate(
            sent.substring(0, sent.indexOf('T')),
            Rank.DERIVED,
            Location.in(Location.Part.HEADER),
            -1));
  }

  /** A covering mail repeats the sum of a document that may be older. */
  private boolean isOfferItself() {
    return hasPricedItems()
        || (hasSum()
            && Validity.isStated(search.lines())
            && !ATTACHED.matcher(search.reader().foldedDocument()).find());
  }

  /** A row for each IBAN, where there are too many for the field that holds one. */
  private List<LineItem> accounts(FieldSpec list) {
    List<Candidate> ibans =
        profile.fields().stream()
            .filter(field -> field.type() == FieldType.IBAN)
            .limit(1)
            .flatMap(field -> chosen(field).stream())
            .toList();
    return list.columns().stream()
        .filter(column -> column.type() == FieldType.IBAN && ibans.size() > 1)
        .flatMap(
            column ->
                ibans.stream()
                    .map(
                        iban ->
                            new LineItem(Map.of(column, List.of(iban)), List.of(), iban.line())))
        .toList();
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

  /**
   * Compares a printed value with the embedded XML. Nobody sees that XML, so it never supplies a
   * value. Names are not compared, since their spellings may differ.
   */
  private void confirm(FieldSpec spec, XmlFields embedded, Field field) {
    if (spec.role() == FieldRole.BANK && spec.type() == FieldType.LIST) {
      List<String> printed = field.value().findValuesAsText("value");
      if (spec.columns().stream()
          .flatMap(column -> embedded.candidates(column).stream())
          .anyMatch(hidden -> !printed.contains(hidden.value()))) {
        findings.add(Problem.EMBEDDED_XML, spec.name(), field.location());
      }
    }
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
