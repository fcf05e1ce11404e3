package dev.lazaret.worker.rtf;

import dev.lazaret.worker.FormulaWriter;
import dev.lazaret.worker.rtf.RtfNode.Group;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Office Math in RTF, whose groups are named as its elements are in Word's XML, after an "m". */
final class RtfEquation extends FormulaWriter<Group> {
  private static final Group NONE = new Group(List.of());
  private static final Set<String> ARGUMENTS =
      Set.of("me", "mnum", "mden", "mdeg", "mfName", "msub", "msup", "mlim");

  private final RtfStory story;

  RtfEquation(RtfStory story) {
    this.story = story;
  }

  void read(Group equation) {
    boundary();
    children(equation);
    boundary();
  }

  private void children(Group parent) {
    RtfFormatting outside = story.formatting;
    // Formatting that is set here, such as "hidden", holds for the groups after it.
    for (RtfNode node : parent.nodes()) {
      if (node instanceof Group group) {
        write(group);
      } else if (node instanceof RtfNode.Word word) {
        story.obey(word);
      } else {
        story.walk(new Group(List.of(node)));
      }
    }
    story.formatting = outside;
  }

  @Override
  protected void write(Group node) {
    String name = node.name();
    RtfFormatting outside = story.formatting;
    if (!ARGUMENTS.contains(name) && name.startsWith("m") && !name.equals("mr")) {
      node.words().forEach(story::obey);
    }
    switch (name) {
      case "mf" ->
          fraction(
              part(node, "mnum"), part(node, "mden"), !setting(node, "mtype", "").equals("noBar"));
      case "msSup", "msSub", "msSubSup", "mlimLow", "mlimUpp" -> {
        write(part(node, "me"));
        script("_", part(node, name.equals("mlimLow") ? "mlim" : "msub"));
        script("^", part(node, name.equals("mlimUpp") ? "mlim" : "msup"));
      }
      case "msPre", "mnary" -> {
        sign(name.equals("mnary") ? character(node, "mchr", "∫") : "");
        script("_", part(node, "msub"));
        script("^", part(node, "msup"));
        operand(" ", part(node, "me"));
      }
      case "mrad" ->
          root(
              node.group("mradPr").flatMap(own -> own.group("mdegHide")).isPresent()
                  ? null
                  : part(node, "mdeg"),
              part(node, "me"));
      case "md" -> {
        sign(character(node, "mbegChr", "("));
        list(parts(node, "me"), ", ");
        sign(character(node, "mendChr", ")"));
      }
      case "mfunc" -> list(List.of(part(node, "mfName"), part(node, "me")), " ");
      case "mm" -> list(parts(node, "mmr"), "; ");
      case "mmr", "meqArr" -> list(parts(node, "me"), name.equals("mmr") ? ", " : "; ");
      case "mphant" -> story.destination(name, node.content());
      default -> other(node);
    }
    story.formatting = outside;
  }

  private void other(Group node) {
    String name = node.name();
    if (ARGUMENTS.contains(name) || name.matches("moMath|macc|mbar|mbox|mborderBox|mgroupChr")) {
      children(node);
    } else if (name.startsWith("m") && name.endsWith("Pr")) {
      story.destination(name, node.content());
    } else if (node.has("*") || node.words().anyMatch(RtfVisitor::isDestination)) {
      story.walk(node);
    } else {
      children(node);
    }
  }

  private static Group part(Group node, String name) {
    return node.group(name).orElse(NONE);
  }

  private static List<Group> parts(Group node, String name) {
    return node.groups().filter(group -> group.name().equals(name)).toList();
  }

  private String setting(Group node, String name, String usual) {
    return part(node, node.name() + "Pr").group(name).map(story::plainText).orElse(usual);
  }

  private String character(Group node, String name, String usual) {
    String sign = setting(node, name, usual);
    return sign.length() == 1 ? sign : "";
  }

  @Override
  protected void sign(String sign) {
    story.text(sign);
  }

  @Override
  protected void boundary() {
    story.boundary();
  }

  @Override
  protected @Nullable String flatText(Group node) {
    return isFlat(node) ? story.plainText(node) : null;
  }

  private static boolean isFlat(Group node) {
    return node.groups().allMatch(inner -> !ARGUMENTS.contains(inner.name()) && isFlat(inner));
  }
}
