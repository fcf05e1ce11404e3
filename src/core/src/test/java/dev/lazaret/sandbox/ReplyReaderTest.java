package dev.lazaret.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Frame;
import dev.lazaret.wire.FrameInput;
import dev.lazaret.wire.FrameOutput;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.WireFault;
import dev.lazaret.wire.WireJson;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyReaderTest {
  private static final long SEED = Long.getLong("seed", 4471);
  private static final String END =
      "{'reading':{'format':'html','text_format':'markdown','visibility_partial':false,'ocr':false}}";

  /** Parts are parted by semicolons, and a number stands for a frame of that many bytes. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          accepted           | {'blocks':[{'type':'heading','level':6,'place':{},'spans':[]}]}
          reply-invalid      | {'blocks':[{'type':'heading','level':7,'place':{},'spans':[]}]}
          reply-invalid      | {'blocks':[{'type':'heading','place':{},'spans':[]}]}
          reply-invalid      | {'blocks':[{'type':'html','place':{},'spans':[]}]}
          reply-invalid      | {'blocks':[null]}
          reply-invalid      | {'blocks':[{'type':'quote','place':{'page':-1},'spans':[]}]}
          reply-invalid      | {'blocks':[{'type':'quote','place':{},'spans':[{'text':null}]}]}
          reply-invalid      | {'blocks':[{'type':'quote','place':{},'spans':[{'text':'','box':[0,0,1e999,0]}]}]}
          reply-invalid      | {'blocks':[{'type':'table','place':{},'rows':[[{'spans':[],'columns':0,'rows':1}]]}]}
          reply-invalid      | {'continuation':[{'type':'quote','place':{},'spans':[]}]}
          accepted           | {'removals':[{'rule':'tiny','place':{},'block':0,'text':'','cause':''}]}
          reply-invalid      | {'removals':[{'rule':'tiny','place':{},'block':1,'text':'','cause':''}]}
          reply-invalid      | {'removals':[{'rule':'my words','place':{},'block':0,'text':'','cause':''}]}
          reply-invalid      | {'failed':{'failure':'empty','message':'my words'}}
          reply-invalid      | {'blocks':[]} {'blocks':[]}
          reply-invalid      | {'member':{'name':'a'}}
          accepted           | {'member':{'name':'a'}};60;{'member':{'name':'b'}};40
          unpacked-too-large | {'member':{'name':'a'}};60;{'member':{'name':'b'}};41
          too-many-members   | {'member':{'name':''}};0;{'member':{'name':''}};0;{'member':{'name':''}};0;{'member':{'name':''}};0
          accepted           | {'picture':{'page':1,'width_points':9,'height_points':9,'width':2,'height':2}};12
          reply-invalid      | {'picture':{'page':1,'width_points':9,'height_points':9,'width':2,'height':2}};11
          reply-invalid      | {'picture':{'page':2,'width_points':9,'height_points':9,'width':2,'height':2}};12
          """)
  void judgesParts(String outcome, String parts) throws IOException {
    assertThat(outcome(wire(parts))).isEqualTo(outcome);
  }

  @Test
  void checksALengthBeforeItAllocates() throws IOException {
    assertThat(outcome(new byte[] {'P', 127, -1, -1, -1})).isEqualTo("reply-too-large");
    assertThat(outcome(new byte[] {'P', -1, -1, -1, -1})).isEqualTo("reply-invalid");
  }

  @Test
  void boundsObjectsAsWellAsBytes() throws IOException {
    assertThat(outcome(wire("{'blocks':[" + "{},".repeat(300_000) + "{}]}")))
        .isEqualTo("reply-too-large");
    assertThat(outcome(wire("{'blocks':[]};".repeat(170_000) + END))).isEqualTo("reply-too-large");
  }

  @Test
  void damagedBytesAreRefusedOrSound() throws Exception {
    System.out.println("seed " + SEED);
    var random = new Random(SEED);
    byte[] good = Replies.encode(Replies.ofEveryPart());
    List<String> outcomes = new ArrayList<>();
    for (int i = 0; i < 3_000; i++) {
      byte[] damaged = good.clone();
      damaged[random.nextInt(good.length)] = (byte) random.nextInt(256);
      outcomes.add(outcome(damaged));
    }
    assertThat(outcomes).contains("accepted", "reply-invalid");
  }

  @Test
  void randomValuesAreRefusedOrSound() throws Exception {
    System.out.println("seed " + SEED);
    var random = new Random(SEED);
    JsonNode values =
        WireJson.MAPPER.readTree(
            "[null,-1,0,7,2.5,1e40,4294967297,true,\"\",\"table\",\"tiny\",[],{},[null],[[]],[{}]]");
    byte[] good = Replies.encode(Replies.ofEveryPart());
    List<String> outcomes = new ArrayList<>();
    for (int i = 0; i < 3_000; i++) {
      var source = new ByteArrayInputStream(good);
      var in = new FrameInput(source);
      var changed = new ByteArrayOutputStream();
      var out = new FrameOutput(changed);
      for (boolean last = false; !last; ) {
        if (in.next() == Frame.BYTES) {
          out.bytes(Frame.BYTES, in.readAllBytes());
          continue;
        }
        JsonNode part = WireJson.MAPPER.readTree(in);
        last = part.has("reading");
        if (random.nextInt(6) == 0) {
          change(part, values.get(random.nextInt(values.size())), random);
        }
        out.json(Frame.PART, part).flush();
      }
      outcomes.add(outcome(changed.toByteArray()));
    }
    assertThat(outcomes).contains("accepted", "reply-invalid");
  }

  /** Replaces or removes one value somewhere in the tree. */
  private static void change(JsonNode tree, JsonNode value, Random random) {
    List<JsonNode> containers = containers(tree).toList();
    JsonNode parent = containers.get(random.nextInt(containers.size()));
    int index = random.nextInt(parent.size());
    if (parent instanceof ArrayNode array) {
      array.set(index, value);
    } else {
      String key = List.copyOf(parent.properties()).get(index).getKey();
      ((ObjectNode) parent).remove(key);
      if (random.nextBoolean()) {
        ((ObjectNode) parent).set(key, value);
      }
    }
  }

  private static Stream<JsonNode> containers(JsonNode node) {
    return node.isEmpty()
        ? Stream.empty()
        : Stream.concat(Stream.of(node), node.valueStream().flatMap(ReplyReaderTest::containers));
  }

  private static byte[] wire(String parts) throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new FrameOutput(bytes);
    for (String part : (parts + ";" + END).split(";")) {
      if (part.matches("\\d+")) {
        out.bytes(Frame.BYTES, new byte[Integer.parseInt(part)]);
      } else {
        out.bytes(Frame.PART, part.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
      }
    }
    out.flush();
    return bytes.toByteArray();
  }

  /** Any other exception fails the test, as does an accepted reply that is unsound. */
  static String outcome(byte[] wire) throws IOException {
    try {
      Reply reply = Replies.read(wire);
      assertSound(reply);
      return "accepted";
    } catch (WireFault e) {
      return e.failure().code();
    } catch (EOFException e) {
      return "cut short";
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  /** Judges by the records' own annotations, which the reader does not consult. */
  private static void assertSound(Object value) throws ReflectiveOperationException {
    assertThat(value).isNotNull();
    if (value instanceof Float number) {
      assertThat(number).isFinite();
    } else if (value instanceof Block.Heading heading) {
      assertThat(heading.level()).isBetween(1, 6);
    } else if (value instanceof List<?> list) {
      for (Object item : list) {
        assertSound(item);
      }
    }
    if (value instanceof Record) {
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        Object part = component.getAccessor().invoke(value);
        if (part != null || !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
          assertSound(part);
        }
        if (part instanceof Integer number && !component.getName().equals("number")) {
          assertThat(number).isNotNegative();
        }
      }
    }
  }
}
