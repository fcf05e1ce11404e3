package dev.lazaret.worker.css;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The custom properties of an element, resolved when first used. */
final class Variables {
  /** Stops values that double with each reference; browsers give up on them too. */
  private static final int MAX_TERMS = 4096;

  /** What {@code @property} says. */
  record Registration(@Nullable List<Term> initial, boolean inherits) {}

  private final @Nullable Variables parent;
  private final Map<String, List<Term>> declared;
  private final Map<String, Registration> registered;
  private final Map<String, Optional<List<Term>>> resolved = new HashMap<>();
  private final List<String> resolving = new ArrayList<>();
  private final Set<String> cyclic = new HashSet<>();

  Variables(
      @Nullable Variables parent,
      Map<String, List<Term>> declared,
      Map<String, Registration> registered) {
    this.parent = parent;
    this.declared = declared;
    this.registered = registered;
  }

  /** The value with its references replaced, or null if one of them has no value. */
  @Nullable List<Term> substitute(List<Term> value) {
    List<Term> result = new ArrayList<>();
    for (Term term : value) {
      boolean reference = term.calls("var") || term.calls("env");
      List<Term> inner = reference ? follow(term) : substitute(term.parts());
      if (inner == null) {
        return null;
      }
      result.addAll(reference ? inner : List.of(inner.isEmpty() ? term : term.withParts(inner)));
    }
    return weight(result) > MAX_TERMS ? null : result;
  }

  @Nullable List<Term> get(String name) {
    if (resolving.contains(name)) {
      cyclic.addAll(resolving.subList(resolving.indexOf(name), resolving.size()));
      return null;
    }
    Optional<List<Term>> known = resolved.get(name);
    if (known == null) {
      resolving.add(name);
      List<Term> value = resolve(name);
      resolving.remove(resolving.size() - 1);
      known = Optional.ofNullable(cyclic.contains(name) ? null : value);
      resolved.put(name, known);
    }
    return known.orElse(null);
  }

  private @Nullable List<Term> resolve(String name) {
    Registration registration = registered.getOrDefault(name, new Registration(null, true));
    List<Term> value = declared.get(name);
    if (value != null && !Grammar.one(Shorthands.GLOBAL).test(value)) {
      List<Term> substituted = substitute(value);
      return substituted == null ? registration.initial : substituted;
    }
    String keyword = value == null ? "unset" : value.get(0).name();
    boolean inherits =
        keyword.equals("inherit") || (registration.inherits && !keyword.equals("initial"));
    return inherits && parent != null ? parent.get(name) : registration.initial;
  }

  private @Nullable List<Term> follow(Term reference) {
    String name = reference.arguments().isEmpty() ? "" : reference.arguments().get(0).text();
    List<Term> value =
        reference.calls("var")
            ? get(name)
            : name.startsWith("safe-area-") ? List.of(Term.number(0, "px")) : null;
    List<Term> parts = reference.parts();
    int comma = Term.split(parts, ',').get(0).size();
    return value != null || comma == parts.size()
        ? value
        : substitute(parts.subList(comma + 1, parts.size()));
  }

  private static int weight(List<Term> terms) {
    int total = terms.size();
    for (Term term : terms) {
      total += weight(term.parts());
    }
    return total;
  }
}
