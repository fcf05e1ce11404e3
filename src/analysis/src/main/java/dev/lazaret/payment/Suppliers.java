package dev.lazaret.payment;

import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The operator's suppliers. A match says whom a document claims to be from, and proves nothing. */
public final class Suppliers {
  public static final Suppliers NONE = new Suppliers(List.of());

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final Set<String> LEGAL_FORMS =
      Set.of(
          "ltd limited plc llc llp inc corp co gmbh ag kg ug ohg sa sas sarl sl srl spa bv nv"
              .split(" "));

  private final List<Supplier> all;
  private final Lexicon<Supplier> marks = new Lexicon<>();

  public Suppliers(List<Supplier> all) {
    this.all = List.copyOf(all);
    for (Supplier one : all) {
      List<String> name = bareName(one.name());
      // One word, such as "Office", names a supplier only with its legal form.
      marks.add(name.size() > 1 ? String.join(" ", name) : one.name(), one);
      one.addresses().forEach(address -> marks.add(address, one));
      one.ownDomains().forEach(domain -> marks.add(domain, one));
    }
  }

  public List<Supplier> all() {
    return all;
  }

  /** The one supplier with this mail address or, failing that, with its domain. */
  public Optional<Supplier> withAddress(String address) {
    String dotted = "." + address.substring(address.lastIndexOf('@') + 1);
    return only(one -> one.addresses().contains(address))
        .or(
            () ->
                only(one -> one.ownDomains().stream().anyMatch(own -> dotted.endsWith("." + own))));
  }

  /** The one supplier of this name, with or without its legal form. */
  public Optional<Supplier> withName(String name) {
    String wanted = String.join("", bareName(name));
    return only(one -> !wanted.isEmpty() && String.join("", bareName(one.name())).equals(wanted));
  }

  public Optional<Supplier> withIban(String iban) {
    return only(one -> one.ibans().contains(iban));
  }

  /** The suppliers whose name, address or domain stands in a {@linkplain Folding folded} text. */
  public List<Supplier> namedIn(CharSequence folded) {
    return marks.findAll(folded).stream()
        .flatMap(mark -> mark.meanings().stream())
        .distinct()
        .toList();
  }

  private Optional<Supplier> only(Predicate<Supplier> test) {
    List<Supplier> matches = all.stream().filter(test).limit(2).toList();
    return matches.size() == 1 ? Optional.of(matches.get(0)) : Optional.empty();
  }

  private static List<String> bareName(String name) {
    var words = new ArrayList<>(List.of(BETWEEN_WORDS.split(Folding.fold(name).replace(".", ""))));
    while (words.size() > 1 && LEGAL_FORMS.contains(words.get(words.size() - 1))) {
      words.remove(words.size() - 1);
    }
    return words;
  }
}
