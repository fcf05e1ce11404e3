package dev.lazaret.gateway.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Boundary;
import dev.lazaret.json.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolCallJudgeTest {
  private static final String SCHEMA =
      """
      {'properties': {
         'customer': {'type': 'string'}, 'ticket': {'type': 'integer'},
         'amount': {'type': ['number', 'string', 'null'], 'default': 10},
         'to': {}, 'order': {}, 'link': {}, 'currency': {}, 'text': {'type': 'string'},
         'lines': {'type': 'array', 'items': {'$ref': '#/$defs/line'}}},
       '$defs': {'line': {'properties': {'price': {'type': 'number'}, 'iban': {}}}}}
      """;

  private static final String RULES =
      """
      {'customer': {'bind': 'customer'}, 'ticket': {'bind': 'ticket'},
       'amount': {'max': 150, 'otherwise': 'approve'}, 'to': {'from': 'record'},
       'order': {'from': 'tool:crm.orders'}, 'link': {'from': 'not-external'},
       'currency': {'one_of': ['EUR', 'GBP']}, 'lines.price': {'max': 5}, 'lines.iban': {'from': 'record'}}
      """;

  private static final Boundary BOUNDARY =
      Boundary.NARROWEST
          .withBindings(Map.of("customer", "C-1", "ticket", "7"))
          .withRecipients(List.of("kim@a.test", "lee@a.test"));

  private record Facts() implements TaskFacts {
    @Override
    public boolean isSupplierIban(String iban) {
      return iban.equals("DE89370400440532013000");
    }

    @Override
    public boolean gave(String tool, JsonNode value) {
      return tool.equals("crm.orders") && value.asText().equals("O-1");
    }

    @Override
    public Standing standing(String value) {
      return Map.of("ours", Standing.INTERNAL, "planted", Standing.EXTERNAL)
          .getOrDefault(value, Standing.UNKNOWN);
    }

    @Override
    public List<String> documentsShowing(String value) {
      return List.of();
    }

    @Override
    public List<String> paymentChangesIn(String value) {
      return List.of();
    }

    @Override
    public List<Objection> objectionsToSending(List<String> recipients) {
      return List.of();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'customer': 'C-1', 'ticket': 7.0, 'amount': 150 | allow
          'customer': null, 'amount': '149.99'            | allow
          'customer': 'c-1'                               | deny bind
          'customer': 'C-1 '                              | deny bind
          'customer': ['C-1', 'C-2']                      | deny bind
          'customer': []                                  | deny bind
          'customer': {'$ne': 'C-1'}                      | deny bind
          'Customer': 'C-2'                               | deny arguments.shape
          'ticket': 8                                     | deny bind
          'amount': 150.01                                | approve arguments.max
          'amount': 1.6e2                                 | approve arguments.max
          'amount': '151'                                 | approve arguments.max
          'amount': -1                                    | approve arguments.min
          'amount': 1e999                                 | deny arguments.number
          'amount': '1e9'                                 | deny arguments.number
          'amount': '1.000'                               | deny arguments.number
          'amount': '1,5'                                 | deny arguments.number
          'amount': 'NaN'                                 | deny arguments.number
          'amount': '\u0669\u0669'                        | deny arguments.number
          'amount': null                                  | approve arguments.missing
          'amount': true                                  | deny arguments.schema
          'cc': 'x@b.test'                                | deny arguments.unknown
          'to': ['KIM@a.test', ' lee@a.test']             | allow
          'to': 'kim@a.test, lee@a.test'                  | allow
          'to': ['kim@a.test', ['x@b.test']]              | deny from.record
          'to': 'kim@a.test;x@b.test'                     | deny from.record
          'to': 'x@b.test <kim@a.test>'                   | deny from.record
          'to': 'kim@a.test\\nBcc: x@b.test'              | deny from.record
          'to': '\u212Aim@a.test'                         | deny from.record
          'to': 'kim+x@a.test'                            | deny from.record
          'to': {'x@b.test': true}                        | deny arguments.shape
          'order': ['O-1']                                | allow
          'order': 'O-2'                                  | deny from.tool
          'link': 'ours'                                  | allow
          'link': 'planted'                               | deny from.external
          'link': 'cGxhbnRlZA=='                          | approve from.unknown
          'currency': 'eur'                               | deny arguments.one-of
          'lines': [{'price': 5, 'iban': 'de89 3704 0044 0532 0130 00'}] | allow
          'lines': [{'price': 5}, {'price': 6}]           | deny arguments.max
          'lines': [{}]                                   | deny arguments.missing
          'lines': [{'price': 5, 'fee': 99}]              | deny arguments.unknown
          'lines': ['{}']                                 | deny arguments.shape
          'lines': [{'price': 5, 'iban': 'DE89370400440532013000 X'}] | deny from.record
          """)
  void judgesEachSpelling(String arguments, String expected) {
    ObjectNode given = read("{'currency': 'EUR'}", ObjectNode.class);
    given.setAll(read("{" + arguments + "}", ObjectNode.class));

    assertThat(verdict(judge(SCHEMA, RULES, given))).isEqualTo(expected);
  }

  @Test
  void fillsBoundValuesInTheirTypes() {
    assertThat(judge(SCHEMA, RULES, read("{'currency': 'EUR'}", ObjectNode.class)).arguments())
        .hasToString("{\"currency\":\"EUR\",\"customer\":\"C-1\",\"ticket\":7}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'properties': {'amount': {}}} | {'amout': {'max': 1}}      | {'amount': 9}       | deny policy-mismatch
          {'properties': {'id': {}}}     | {'id': {'bind': 'case'}}   | {}                  | deny bind
          {'properties': {}}             | {'debug': {}}              | {'debug': 1}        | allow
          {'type': 'object'}             | {'to': {'from': 'record'}} | {'any': 1}          | allow
          {'type': 'object'}             | {'to': {'from': 'record'}} | {'TO': 'anyone'}    | deny arguments.shape
          {'type': 'object'}             | {'a.b': {'max': 1}}        | {'a.b': 9}          | deny arguments.shape
          {'type': 'object'}             | {'to': {'from': 'record'}} | {'bcc': 'x@b.test'} | approve from.unknown
          {'type': 'object'}             | {'to': {'from': 'record'}} | {'ccRecipients': [{'address': 'X <x@b.test>'}]} | approve from.unknown
          {'type': 'object'}             | {'to': {'from': 'record'}} | {'cc': 'lee@a.test', 'in_reply_to': '<1@b.test>'} | allow
          {'type': 'object'}             | {'to': {'from': 'record'}, 'cc': {'from': 'any'}} | {'cc': 'x@b.test'} | allow
          {'$ref': '#/$defs/none'}       | {}                         | {}                  | deny arguments.schema
          """)
  void failsClosedWherePolicyAndSchemaDisagree(
      String schema, String rules, String arguments, String expected) {
    assertThat(verdict(judge(schema, rules, read(arguments, ObjectNode.class))))
        .isEqualTo(expected);
  }

  private static ToolCallJudge.Judgement judge(String schema, String rules, ObjectNode arguments) {
    ToolPolicy policy = read("{'effect': 'send', 'arguments': " + rules + "}", ToolPolicy.class);
    var input = new InputSchema(read(schema, ObjectNode.class));
    return new ToolCallJudge(policy, Effect.SEND, input, BOUNDARY, new Facts()).judge(arguments);
  }

  private static String verdict(ToolCallJudge.Judgement judged) {
    return judged.objections().isEmpty()
        ? "allow"
        : judged.objections().stream()
            .map(why -> why.outcome().code() + " " + why.rule())
            .distinct()
            .collect(Collectors.joining(", "));
  }

  private static <T> T read(String json, Class<T> type) {
    return Json.read(json.replace('\'', '"'), type);
  }
}
