package dev.lazaret.worker.html;

import java.util.Random;
import java.util.regex.Pattern;

/** Makes small random trees of styled boxes, each around one word. */
final class RandomPages {
  static final String WORD = "HEMBEM";

  private static final String[] COLOURS = {
    "#fff",
    "#000",
    "white",
    "navy",
    "#fefefe",
    "transparent",
    "rgb(0 0 0/.03)",
    "#0008",
    "hsl(0 80% 45%)",
    "oklch(1 0 0)",
    "currentcolor",
    "var(--c,#fff)"
  };
  private static final String[] LENGTHS = {
    "0",
    "0",
    "1px",
    "12px",
    "40px",
    "3em",
    "100px",
    "50%",
    "100%",
    "calc(100% - 30px)",
    "900px",
    "auto"
  };
  private static final String[] OFFSETS = {
    "0", "0", "10px", "-30px", "60px", "-100%", "50%", "100%", "-999px", "auto"
  };

  /** C, L and O stand for a colour, a length and an offset. */
  private static final String[] DECLARATIONS =
      """
      color:C; color:C; background:C; background:C; background:C; --c:C; -webkit-text-fill-color:C
      background:linear-gradient(C,C); background:linear-gradient(to right,C 50%,C 50%); background:radial-gradient(C,C)
      background-clip:text; background-clip:content-box; background-size:L L; background-repeat:no-repeat
      text-shadow:1px 1px C; box-shadow:0 0 0 40px C; box-shadow:inset 0 0 0 40px C; border:20px solid C; outline:30px solid C
      opacity:0; opacity:.04; opacity:.7; filter:invert(1); filter:brightness(0); filter:contrast(0); filter:opacity(.02); filter:brightness(9)
      mix-blend-mode:difference; mix-blend-mode:multiply; mix-blend-mode:screen; mix-blend-mode:overlay; mix-blend-mode:color; isolation:isolate
      visibility:hidden; visibility:visible; display:none; display:block; display:inline; display:inline-block; display:contents
      display:flex; display:flex; display:grid; display:table; display:table-cell; display:flow-root; content-visibility:hidden; contain:paint; contain:size
      flex-direction:column; flex:1; flex:0 0 L; align-items:center; justify-content:flex-end; grid-area:1/1; grid-template-columns:L 1fr; order:-1
      font-size:0; font-size:1px; font-size:20px; font-size:150%; line-height:0; line-height:L; text-indent:O; text-align:right; white-space:nowrap
      position:absolute; position:absolute; position:relative; position:relative; position:fixed; position:absolute;inset:0
      left:O; top:O; right:O; bottom:O; z-index:-1; z-index:2; float:left; float:right; clear:both; direction:rtl
      width:L; height:L; width:L; height:L; max-height:L; max-width:L; min-height:L; box-sizing:border-box
      margin-left:O; margin-top:O; margin:O; padding:L; padding-top:L; padding-left:L
      overflow:hidden; overflow:hidden; overflow:clip; overflow-x:clip; clip:rect(0,0,0,0); clip:rect(0,200px,50px,0)
      clip-path:inset(50%); clip-path:inset(0 L 0 0); clip-path:circle(L); clip-path:polygon(0 0,100% 0,100% 100%,0 100%); mask:linear-gradient(C,C)
      transform:scale(0); transform:scale(1.5); transform:translate(O,O); transform:rotate(180deg); transform:rotateX(90deg); scale:1 0; translate:O
      transform:rotateY(180deg); backface-visibility:hidden; transform-origin:0 0; zoom:.05; all:unset
      flex-wrap:wrap; flex-direction:row-reverse; aspect-ratio:4; position:sticky; letter-spacing:2px; gap:L; min-width:L; rotate:90deg
      """
          .strip()
          .split(";? *\\n|; ");

  private final Random random;
  private final StringBuilder sheet = new StringBuilder();
  private final String prefix;
  private int elements;

  RandomPages(long seed) {
    random = new Random(seed);
    prefix = "s" + seed + "e";
  }

  String page() {
    String tree = around(WORD, 1 + random.nextInt(3));
    return (sheet.isEmpty() ? "" : "<style>" + sheet + "</style>") + tree;
  }

  private String around(String content, int depth) {
    if (depth == 0) {
      return content;
    }
    return around(sibling() + element(content, "") + sibling(), depth - 1);
  }

  private String sibling() {
    return random.nextInt(4) > 0
        ? ""
        : element(
            "",
            fill("height:60px;background:C;")
                + pick("", "position:absolute;top:0;width:100%;", "margin-bottom:-50px;"));
  }

  private String element(String content, String base) {
    String name = prefix + elements++;
    var inline = new StringBuilder(base);
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      String declaration = fill(pick(DECLARATIONS));
      if (random.nextInt(5) > 0) {
        inline.append(declaration).append(';');
      } else {
        String rule =
            pick(".N", "[class=N]", ":where(.N)", ".N:not(#x)", ".N > *", ".N:first-child")
                    .replace("N", name)
                + "{"
                + declaration
                + pick("", "", "!important")
                + "}";
        sheet.append(
            pick(
                    "R",
                    "R",
                    "@layer{R}",
                    "@media screen{R}",
                    "@media print{R}",
                    "@supports (top:0){R}")
                .replace("R", rule));
      }
    }
    String tag = pick("div", "div", "div", "span");
    return "<%s class=%s style='%s'>%s</%s>".formatted(tag, name, inline, content, tag);
  }

  private String fill(String declaration) {
    return Pattern.compile("\\b[CLO]\\b")
        .matcher(declaration)
        .replaceAll(
            slot ->
                pick(
                    slot.group().equals("C")
                        ? COLOURS
                        : slot.group().equals("L") ? LENGTHS : OFFSETS));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
