package dev.lazaret.worker.rtf;

import dev.lazaret.worker.SymbolFonts;
import dev.lazaret.worker.rtf.RtfFormatting.Property;
import dev.lazaret.worker.rtf.RtfNode.Group;
import dev.lazaret.worker.rtf.RtfNode.Word;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Goes through groups in order, keeping track of the formatting and decoding the text. */
abstract class RtfVisitor {
  private static final Map<String, String> CHARACTERS =
      Map.ofEntries(
          Map.entry("tab", "\t"),
          Map.entry("line", "\n"),
          Map.entry("~", "\u00a0"),
          Map.entry("_", "-"),
          Map.entry("emdash", "—"),
          Map.entry("endash", "–"),
          Map.entry("emspace", " "),
          Map.entry("enspace", " "),
          Map.entry("qmspace", " "),
          Map.entry("bullet", "•"),
          Map.entry("lquote", "‘"),
          Map.entry("rquote", "’"),
          Map.entry("ldblquote", "“"),
          Map.entry("rdblquote", "”"),
          Map.entry("zwj", "\u200d"),
          Map.entry("zwnj", "\u200c"));

  /** The specification's destinations that need no {@code \*}. Their text is not body text. */
  private static final Set<String> DESTINATIONS =
      Set.of(
          ("aftncn aftnsep aftnsepc annotation atnauthor atnid author background bkmkend bkmkstart"
                  + " category colortbl comment company datafield do doccomm docvar falt field"
                  + " filetbl fldinst fontemb fonttbl footer footerf footerl footerr footnote"
                  + " formfield ftncn ftnsep ftnsepc generator header headerf headerl headerr"
                  + " hlinkbase info keycode keywords leveltext listname listoverridetable"
                  + " listtable listtext manager nextfile nonesttables nonshppict objalias objclass"
                  + " objdata object objname operator pict pn pntext pntxta pntxtb private revtbl"
                  + " rxe shp shpgrp shpinst shprslt sn sp stylesheet subject sv tc template title"
                  + " txe upr userprops xe")
              .split(" "));

  final RtfHeaderTables definitions;
  RtfFormatting formatting = RtfFormatting.INITIAL;

  RtfVisitor(RtfHeaderTables definitions) {
    this.definitions = definitions;
  }

  abstract void text(String text);

  abstract void control(Word word);

  /** Handles the rest of a group whose text does not belong to the current story. */
  abstract void destination(String name, Group content);

  final void walk(Group group) {
    RtfFormatting outside = formatting;
    List<RtfNode> nodes = group.nodes();
    // After a Unicode character comes a stand-in for older readers.
    int toSkip = 0;
    boolean ignorable = false;
    for (int i = 0; i < nodes.size(); i++) {
      RtfNode node = nodes.get(i);
      if (node instanceof Group inner) {
        toSkip = 0;
        walk(inner);
      } else if (node instanceof RtfNode.Bytes run) {
        int skipped = Math.min(toSkip, run.bytes.length);
        toSkip -= skipped;
        Charset charset =
            SymbolFonts.includes(font().name()) ? StandardCharsets.ISO_8859_1 : font().charset();
        text(new String(run.bytes, skipped, run.bytes.length - skipped, charset));
      } else if (node instanceof Word word) {
        if (word.name().equals("*")) {
          ignorable = true;
        } else if ((ignorable && !word.name().equals("cs")) || DESTINATIONS.contains(word.name())) {
          destination(word.name(), new Group(nodes.subList(i + 1, nodes.size())));
          break;
        } else if (word.name().equals("u")) {
          text(Character.toString(word.value() & 0xffff));
          toSkip = Math.max(0, formatting.get(Property.FALLBACK_LENGTH));
        } else if (toSkip > 0 && CHARACTERS.containsKey(word.name())) {
          toSkip--;
        } else {
          ignorable = false;
          obey(word);
        }
      }
    }
    formatting = outside;
  }

  static boolean isDestination(Word word) {
    return DESTINATIONS.contains(word.name());
  }

  final void obey(Word word) {
    String character = CHARACTERS.get(word.name());
    if (character != null) {
      text(character);
      return;
    }
    if (word.name().equals("s") || word.name().equals("cs")) {
      for (Word property : definitions.style(word)) {
        formatting = formatting.with(property);
      }
    }
    formatting = formatting.with(word);
    control(word);
  }

  final RtfHeaderTables.Font font() {
    int number = formatting.get(Property.FONT);
    return definitions.font(number < 0 ? definitions.defaultFont : number);
  }

  /** Returns all text in a group, whatever its formatting. Pictures and objects are left out. */
  final String plainText(Group group) {
    var all = new StringBuilder();
    RtfVisitor gatherer =
        new RtfVisitor(definitions) {
          @Override
          void text(String text) {
            all.append(text);
          }

          @Override
          void control(Word word) {
            all.append(word.name().equals("par") ? "\n" : "");
          }

          @Override
          void destination(String name, Group content) {
            if (!name.matches("pict|objdata|datafield")) {
              all.append(' ');
              walk(content);
            }
          }
        };
    gatherer.formatting = formatting;
    gatherer.walk(group);
    return all.toString().strip();
  }
}
