package dev.lazaret.worker.css;

import dev.lazaret.worker.css.Term.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A rule, an at-rule or a declaration, cut out as CSS Syntax 3 cuts them.
 *
 * @param atName empty unless it is an at-rule
 * @param block null for a declaration, and for an at-rule that ends with a semicolon
 */
record Statement(String atName, List<Term> prelude, @Nullable List<Term> block) {
  /** Outside a style rule a semicolon ends only at-rules; a stray one spoils the next selector. */
  static List<Statement> ofSheet(List<Term> terms) {
    return cut(terms, false);
  }

  static List<Statement> ofBlock(List<Term> terms) {
    return cut(terms, true);
  }

  static List<Declaration> declarations(List<Term> terms, String origin, boolean quirks) {
    List<Declaration> list = new ArrayList<>();
    for (List<Term> part : Term.split(terms, ';')) {
      Declaration declaration = Declaration.parse(afterAtRules(part), origin, quirks);
      if (declaration != null) {
        list.add(declaration);
      }
    }
    return list;
  }

  /** The content of an at-rule such as {@code @font-face}. */
  static Map<String, List<Term>> descriptors(List<Term> terms) {
    Map<String, List<Term>> facts = new HashMap<>();
    for (List<Term> part : Term.split(Term.solid(terms), ';')) {
      if (part.size() > 2 && part.get(1).is(':')) {
        facts.put(part.get(0).name(), part.subList(2, part.size()));
      }
    }
    return facts;
  }

  private static List<Term> afterAtRules(List<Term> terms) {
    List<Term> rest = Term.solid(terms);
    while (!rest.isEmpty() && rest.get(0).type() == Type.AT) {
      int block = (int) rest.stream().takeWhile(term -> term.type() != Type.BRACES).count();
      rest = rest.subList(Math.min(block + 1, rest.size()), rest.size());
    }
    return rest;
  }

  private static List<Statement> cut(List<Term> terms, boolean withDeclarations) {
    List<Statement> statements = new ArrayList<>();
    int start = 0;
    while (start < terms.size()) {
      Term first = terms.get(start);
      boolean htmlComment = first.type() == Type.BAD && first.text().matches("<!--|-->");
      if (first.type() == Type.SPACE || (htmlComment && !withDeclarations)) {
        start++;
        continue;
      }
      boolean at = first.type() == Type.AT;
      boolean custom = withDeclarations && first.keyword().startsWith("--");
      int end = start;
      while (end < terms.size()
          && !(terms.get(end).is(';') && (at || withDeclarations))
          && (custom || terms.get(end).type() != Type.BRACES)) {
        end++;
      }
      boolean block = end < terms.size() && terms.get(end).type() == Type.BRACES;
      statements.add(
          new Statement(
              at ? first.name() : "",
              terms.subList(at ? start + 1 : start, end),
              block ? terms.get(end).parts() : null));
      start = end + 1;
    }
    return statements;
  }
}
