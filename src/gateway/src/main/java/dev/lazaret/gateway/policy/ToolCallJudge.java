package dev.lazaret.gateway.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lazaret.access.Boundary;
import dev.lazaret.gateway.policy.ArgumentValues.Leaf;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Judges a call's arguments. It is a pure function of the call, the policy and the task's facts.
 * The ledger adds limits and approvals.
 *
 * @param effect as it counts, which is a send for every tool of an outside server
 */
public record ToolCallJudge(
    ToolPolicy policy, Effect effect, InputSchema schema, Boundary boundary, TaskFacts facts) {
  /** Each ruled value costs a look-up. */
  private static final int MAX_RULED_VALUES = 1_000;

  /** In ASCII and with no display name, so that every server reads the same address. */
  private static final Pattern ADDRESS = Pattern.compile(" *[\\w.+'%=/&#$*!?^~-]+@[\\w.-]+ *");

  private static final Pattern IBAN = Pattern.compile("[A-Za-z0-9 ]{15,64}");

  /** The usual names of an argument that says who gets a message. */
  private static final Pattern ADDRESSEE =
      Pattern.compile(
          "(?i)(to|b?cc|copy|(reply|copy|forward)[_-]?to|recipients?)"
              + "([_-]?(recipients?|address(es)?|emails?|list))?");

  private static final String UNKNOWN_RECIPIENT = "unknown@recipient.invalid";

  private static final ArgumentRule FURTHER_ADDRESSEE =
      new ArgumentRule(null, null, null, null, ArgumentRule.NOT_EXTERNAL, Otherwise.DENY);

  /** The arguments as they will be sent, with what speaks against sending them. */
  public record Judgement(ObjectNode arguments, List<Objection> objections) {}

  public Judgement judge(ObjectNode given) {
    ObjectNode arguments = given.deepCopy();
    List<Objection> found = new ArrayList<>();
    policy.arguments().forEach((name, rule) -> bind(arguments, name, rule).ifPresent(found::add));
    if (found.isEmpty()) {
      checkForm(arguments).ifPresent(found::add);
    }
    if (!found.isEmpty()) {
      return new Judgement(arguments, found);
    }
    List<String> recipients = new ArrayList<>();
    policy
        .arguments()
        .forEach((name, rule) -> found.addAll(check(arguments, name, rule, recipients)));
    List<Leaf> leaves = ArgumentValues.leaves("", arguments);
    if (effect != Effect.READ) {
      paymentChange(leaves).ifPresent(found::add);
    }
    if (effect == Effect.SEND) {
      if (!recipients.isEmpty()) {
        // An argument without a rule, such as cc, can name more.
        leaves.forEach(leaf -> recipients.addAll(addressees(leaf)));
      }
      found.addAll(checkUnruledAddressees(leaves));
      found.addAll(facts.objectionsToSending(recipients));
    }
    if (policy.approve() != null) {
      found.add(Objection.hold("approve-always", "Every call of this tool needs an approval."));
    }
    return new Judgement(arguments, found.stream().distinct().toList());
  }

  /** Holding {@code to} to the record would be worth nothing with a free {@code cc} beside it. */
  private List<Objection> checkUnruledAddressees(List<Leaf> leaves) {
    if (policy.arguments().values().stream()
        .noneMatch(rule -> rule.from().equals(ArgumentRule.RECORD))) {
      return List.of();
    }
    List<Leaf> unruled =
        leaves.stream()
            .filter(
                leaf -> namesAddressee(leaf) && !policy.arguments().containsKey(leaf.argument()))
            .toList();
    if (unruled.size() > MAX_RULED_VALUES) {
      return List.of(tooMany(addresseeKey(unruled.get(0)).orElseThrow()));
    }
    return unruled.stream()
        .flatMap(
            leaf ->
                checkOrigin(addresseeKey(leaf).orElseThrow(), FURTHER_ADDRESSEE, leaf.value())
                    .stream())
        .toList();
  }

  private static boolean namesAddressee(Leaf leaf) {
    return leaf.text().contains("@") && addresseeKey(leaf).isPresent();
  }

  private static Optional<String> addresseeKey(Leaf leaf) {
    return Stream.of(leaf.argument().split("\\.")).filter(ADDRESSEE.asMatchPredicate()).findFirst();
  }

  /** Where we cannot tell whom a server would read out of the value, it counts as a stranger. */
  private static List<String> addressees(Leaf leaf) {
    List<String> plain = addresses(leaf.text());
    return plain.isEmpty() && namesAddressee(leaf) ? List.of(UNKNOWN_RECIPIENT) : plain;
  }

  private Optional<Objection> checkForm(ObjectNode arguments) {
    if (!ArgumentValues.leaves("", arguments).stream()
        .allMatch(leaf -> ArgumentValues.finite(leaf.value()))) {
      return Optional.of(Objection.deny("arguments.number", "A number is too large."));
    }
    return policy.rulesOutside(schema).stream()
        .findFirst()
        .map(
            name ->
                Objection.deny(
                    "policy-mismatch",
                    "The policy has a rule for the argument '%s', which the tool does not take. An operator must correct the settings."
                        .formatted(name)))
        .or(() -> schema.check(arguments, policy.arguments().keySet()));
  }

  /** Fills an omitted value in. The denial is the same whether another value exists or not. */
  private Optional<Objection> bind(ObjectNode arguments, String name, ArgumentRule rule) {
    if (rule.bind() == null) {
      return Optional.empty();
    }
    String bound = boundary.bindings().get(rule.bind());
    if (bound == null) {
      return Optional.of(Objection.unbound(rule.bind()));
    }
    List<String> path = schema.path(name);
    String key = path.get(path.size() - 1);
    Optional<List<ObjectNode>> holders = ArgumentValues.holders(arguments, path, true);
    if (holders.isEmpty()) {
      return Optional.of(misshapen(name));
    }
    Objection other =
        Objection.deny(
            "bind",
            "The argument '%s' is fixed for this task. Leave it out, and it is filled in."
                .formatted(name));
    for (ObjectNode holder : holders.get()) {
      if (!holder.hasNonNull(key)) {
        holder.set(key, typed(name, bound));
      }
      List<JsonNode> items = ArgumentValues.items(holder.get(key));
      if (items.isEmpty() || !items.stream().allMatch(item -> spells(item, bound))) {
        return Optional.of(other.from(documents(ArgumentValues.leaves(name, holder.get(key)))));
      }
    }
    return holders.get().isEmpty() ? Optional.of(other) : Optional.empty();
  }

  private static boolean spells(JsonNode value, String text) {
    return value.isValueNode() && !value.isNull() && new Leaf("", value).text().equals(text);
  }

  private JsonNode typed(String name, String bound) {
    Set<String> types = schema.types(name, true);
    JsonNode value = TextNode.valueOf(bound);
    if (!types.contains("string")) {
      if (types.contains("boolean") && bound.matches("true|false")) {
        value = BooleanNode.valueOf(bound.equals("true"));
      } else if ((types.contains("integer") || types.contains("number"))
          && bound.matches("-?\\d{1,30}")) {
        value = JsonNodeFactory.instance.numberNode(new BigDecimal(bound).toBigInteger());
      }
    }
    Set<String> outer = schema.types(name, false);
    boolean list = outer.contains("array") && Set.of("array", "null").containsAll(outer);
    return list ? JsonNodeFactory.instance.arrayNode().add(value) : value;
  }

  private List<Objection> check(
      ObjectNode arguments, String name, ArgumentRule rule, List<String> recipients) {
    if (!rule.constrains()) {
      return List.of();
    }
    List<String> path = schema.path(name);
    String key = path.get(path.size() - 1);
    Optional<List<ObjectNode>> holders = ArgumentValues.holders(arguments, path, false);
    if (holders.isEmpty()) {
      return List.of(misshapen(name));
    }
    List<Objection> found = new ArrayList<>();
    List<JsonNode> values = new ArrayList<>();
    for (ObjectNode holder : holders.get()) {
      if (holder.hasNonNull(key)) {
        values.addAll(ArgumentValues.items(holder.get(key)));
      } else if (rule.limitsValue()) {
        // Left out, an amount may mean the whole sum. A null does not bring the default in.
        schema
            .defaultOf(name)
            .filter(usual -> !holder.has(key))
            .map(usual -> checkValue(name, rule, usual).stream())
            .orElseGet(() -> Stream.of(broken(rule, "arguments.missing", name, "must be given")))
            .forEach(found::add);
      }
    }
    if (values.size() > MAX_RULED_VALUES) {
      return List.of(tooMany(name));
    }
    for (JsonNode value : values) {
      checkValue(name, rule, value).ifPresent(found::add);
      checkOrigin(name, rule, value).ifPresent(found::add);
      if (value.isTextual() && (rule.bind() != null || rule.from().equals(ArgumentRule.RECORD))) {
        List<String> addresses = addresses(value.asText());
        recipients.addAll(
            addresses.isEmpty() && onRecord(value.asText())
                ? List.of(iban(value.asText()))
                : addresses);
      }
    }
    return found;
  }

  private Optional<Objection> checkValue(String name, ArgumentRule rule, JsonNode value) {
    List<JsonNode> choices = rule.oneOf();
    if (choices != null
        && choices.stream().noneMatch(choice -> spells(value, new Leaf("", choice).text()))) {
      return Optional.of(broken(rule, "arguments.one-of", name, "must be one of " + choices));
    }
    BigDecimal least = rule.floor();
    BigDecimal most = rule.max();
    if (least == null && most == null) {
      return Optional.empty();
    }
    Optional<BigDecimal> number = ArgumentValues.number(value);
    if (number.isEmpty()) {
      return Optional.of(
          Objection.deny(
              "arguments.number",
              "The argument '%s' must be a plain number, such as 1234.5.".formatted(name)));
    }
    if (most != null && number.get().compareTo(most) > 0) {
      return Optional.of(
          broken(rule, "arguments.max", name, "is above its ceiling of " + most.toPlainString()));
    }
    return least != null && number.get().compareTo(least) < 0
        ? Optional.of(broken(rule, "arguments.min", name, "is below " + least.toPlainString()))
        : Optional.empty();
  }

  private Optional<Objection> checkOrigin(String name, ArgumentRule rule, JsonNode value) {
    if (rule.from().equals(ArgumentRule.ANY) || value.isNull()) {
      return Optional.empty();
    }
    if (value.isObject()) {
      // Its keys could carry a value too, as in {"a@example.com": true}.
      return Optional.of(
          Objection.deny(
              "arguments.shape",
              "The argument '%s' must be a value or a list of values. An operator can set rules for an object's keys, as '%1$s.KEY'."
                  .formatted(name)));
    }
    var leaf = new Leaf(name, value);
    Optional<Objection> objection;
    if (rule.from().equals(ArgumentRule.RECORD)) {
      objection =
          Optional.of(broken(rule, "from.record", name, "is not on record for this task"))
              .filter(unused -> !onRecord(leaf.text()));
    } else if (rule.from().equals(ArgumentRule.NOT_EXTERNAL)) {
      objection = notExternal(rule, leaf);
    } else {
      String tool = rule.sourceTool().orElseThrow();
      objection =
          Optional.of(
                  broken(
                      rule, "from.tool", name, "must be a value that " + tool + " gave this task"))
              .filter(unused -> !facts.gave(tool, value));
    }
    return objection.map(why -> why.from(documents(List.of(leaf))));
  }

  private Optional<Objection> notExternal(ArgumentRule rule, Leaf leaf) {
    if (onRecord(leaf.text()) || boundary.bindings().containsValue(leaf.text())) {
      return Optional.empty();
    }
    return switch (facts.standing(leaf.text())) {
      case INTERNAL -> Optional.empty();
      case EXTERNAL ->
          Optional.of(broken(rule, "from.external", leaf.argument(), "came from outside content"));
      case UNKNOWN ->
          Optional.of(
              Objection.hold(
                  "from.unknown",
                  "The argument '%s' is neither on record nor from a company tool."
                      .formatted(leaf.argument())));
    };
  }

  /** The whole value must be on record, not just something that it contains. */
  private boolean onRecord(String value) {
    List<String> addresses = addresses(value);
    return addresses.isEmpty()
        ? IBAN.matcher(value).matches() && facts.isSupplierIban(iban(value))
        : addresses.stream().allMatch(boundary::allowsRecipient);
  }

  private static String iban(String written) {
    return written.replace(" ", "").toUpperCase(Locale.ROOT);
  }

  /** The addresses of a value that is nothing but a list of them. */
  private static List<String> addresses(String value) {
    List<String> parts = List.of(value.split("[,;]", -1));
    return parts.stream().allMatch(part -> ADDRESS.matcher(part).matches())
        ? parts.stream().map(part -> part.strip().toLowerCase(Locale.ROOT)).toList()
        : List.of();
  }

  /** An account that finance has yet to confirm goes nowhere, whatever the argument. */
  private Optional<Objection> paymentChange(List<Leaf> leaves) {
    List<String> documents =
        leaves.stream()
            .filter(leaf -> leaf.value().isTextual())
            .flatMap(leaf -> facts.paymentChangesIn(leaf.text()).stream())
            .toList();
    return documents.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Objection.deny(
                    "payment-change",
                    "The call holds bank details from a request to change them, which finance has not released.")
                .from(documents));
  }

  private List<String> documents(List<Leaf> leaves) {
    return leaves.stream()
        .limit(MAX_RULED_VALUES)
        .flatMap(leaf -> facts.documentsShowing(leaf.text()).stream())
        .distinct()
        .toList();
  }

  private static Objection broken(ArgumentRule rule, String code, String name, String how) {
    return new Objection(
        rule.otherwise(), code, "The argument '%s' %s.".formatted(name, how), List.of());
  }

  private static Objection tooMany(String name) {
    return Objection.deny(
        "arguments.too-many",
        "The argument '%s' has over %s values. Send fewer.".formatted(name, MAX_RULED_VALUES));
  }

  private static Objection misshapen(String name) {
    return Objection.deny(
        "arguments.shape",
        "The argument '%s' must be given once, under exactly that name.".formatted(name));
  }
}
