package dev.lazaret.worker.html;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;

/**
 * Says whether markup is so plain that it cannot hide text, and so may skip the browser. Every
 * element, attribute and declaration must be on a short list; anything else goes to the browser.
 */
final class PlainHtml {
  private static final String SHORT =
      "(?:0(?:\\.0+)?(?:px|pt|cm|in|em)?|(?:[1-3]?\\d(?:\\.\\d+)?|40)px|(?:[12]?\\d(?:\\.\\d+)?|\\.\\d+)pt|[01]?(?:\\.\\d+|1)e[mx])";
  private static final String THIN =
      "(?:0|none|[0-3](?:\\.\\d+)?p[xt]|solid|dotted|dashed|#[\\da-f]{3,6}|rgb\\([\\d, ]+\\)|black|gr[ae]y|silver|blue)";

  /** No channel above 0x99, or a link's blue: each stands out from white. */
  private static final String DARK =
      "black|navy|blue|red|green|maroon|purple|gr[ae]y|windowtext|#\\d\\d[\\da-f]|#\\d[\\da-f]\\d[\\da-f]{3}|rgb\\((?:(?:1[0-4]\\d|\\d\\d?), ?){2}\\d{1,3}\\)";

  private static final Pattern DECLARATION =
      Pattern.compile(
          String.join(
              "|",
              "font-family:[\\w ,'\"-]+",
              "font-size:(?:(?:1\\d|2[0-4])(?:\\.\\d+)?px|(?:[89]|1[0-8])(?:\\.\\d+)?pt|small|medium|large)",
              "font-(?:weight|style):(?:normal|bold|italic|[4-9]00)",
              "color:(?:" + DARK + ")",
              "background(?:-color)?:(?:transparent|white|#fff|#ffffff|rgb\\(255, ?255, ?255\\))",
              "text-align:(?:left|right|center|justify|start)",
              "text-decoration:(?:underline|none)",
              "line-height:(?:normal|1\\.[2-9]\\d*)",
              "(?:word|overflow)-wrap:break-word",
              "-webkit-nbsp-mode:space|(?:-webkit-)?line-break:after-white-space|direction:ltr",
              // Word's own properties mean nothing to a browser.
              "(?:mso-(?!hide)[\\w-]+|page):[\\w .#%\"'-]*"));

  /** On an inline box, these would part words or paint over the lines around it. */
  private static final Pattern BLOCK_DECLARATION =
      Pattern.compile(
          String.join(
              "|",
              "(?:margin|padding)(?:-(?:top|right|bottom|left))?:"
                  + SHORT
                  + "(?: "
                  + SHORT
                  + "){0,3}",
              "border(?:-(?:top|right|bottom|left))?:" + THIN + "(?: " + THIN + "){0,2}",
              "border-collapse:collapse",
              "width:100%"));

  /** What is plain on one kind of element only. */
  private static final Map<String, Pattern> OWN_DECLARATIONS =
      Map.of(
          "img",
              Pattern.compile(
                  "(?:width|height):(?:(?:[1-6](?:\\.\\d+)?|0?\\.[1-9]\\d*)in|(?:[1-9]|[1-6]\\d)\\dpx)"),
          "hr", Pattern.compile("display:inline-block|width:9\\d%"),
          "style", Pattern.compile("display:none"));

  private static final Pattern ATTRIBUTE =
      Pattern.compile(
          String.join(
              "|",
              "(?s:(?:class|id|lang|href|target|rel|name|title|type|cite|face|alt|src|charset|content|role|data-[^=]*|xmlns[^=]*)=.*)",
              "dir=(?:ltr|auto)|clear=all|tabindex=-1",
              "http-equiv=content-type",
              "align=(?:left|right|center|justify)",
              "valign=(?:top|middle|bottom)",
              "(?:start|value|colspan|rowspan|border|cellpadding|cellspacing)=1?\\d",
              "(?:width|height)=(?:[1-6]?\\d?\\d(?:px)?|100%)",
              "size=[2-5]",
              "(?:color|[av]?link)=(?:" + DARK + ")"));

  private static final Pattern SPACING =
      Pattern.compile(
          "(?:margin|padding|border)[a-z-]*+\\s*+:(?!(?:\\s*+(?:0[a-z]*+|none))++\\s*+(?:;|$))");

  /** Emptiness is counted in lines of at most 100 pixels; a box with margins counts as two. */
  private static final int MAX_EMPTY_DOWN = 24;

  private static final Pattern LONG_BLANK =
      Pattern.compile("[\\s\\p{Z}\\p{Cf}]{200}|[\\u00a0\\u2000-\\u200a\\u3000][\\s\\p{Z}]{30}");
  private static final Pattern LONG_KEPT_BLANK = Pattern.compile("[\\s\\p{Z}]{60}|(?:\\t *){8}");

  /** Boxes that may each be indented. Quotes are not counted, as deep ones are not indented. */
  private static final int MAX_INDENTS = 10;

  private final boolean picturesMatter;
  private final PlainSheets sheets;
  private final Map<String, Boolean> plainStyles = new HashMap<>();
  private int empty;

  private PlainHtml(PlainSheets sheets, boolean picturesMatter) {
    this.sheets = sheets;
    this.picturesMatter = picturesMatter;
  }

  /** With {@code picturesMatter}, each image must be large enough to be seen. */
  static boolean admits(Document document, boolean picturesMatter) {
    return PlainSheets.of(document)
        .map(sheets -> new PlainHtml(sheets, picturesMatter))
        .filter(
            plain -> document.children().stream().allMatch(root -> plain.admits(root, 0, 0, false)))
        .isPresent();
  }

  private boolean admits(Element element, int indents, int shrinks, boolean preformatted) {
    String display = PlainPage.display(element);
    String tag = element.normalName();
    String style = sheets.declarations(element);
    if (display == null
        || !hasPlainAttributes(element)
        || !plainStyles.computeIfAbsent(
            tag + " " + style, unused -> isPlainStyle(style, tag, display))) {
      return false;
    }
    boolean block = !display.equals("inline") && !display.equals("none");
    boolean spaced = block && (SPACING.matcher(style).find() || tag.matches("[uo]l|dd|table"));
    int indented = indents + (spaced && !tag.equals("blockquote") ? 1 : 0);
    int shrunk = shrinks + (tag.matches("sub|sup|small|h[56]") ? 1 : 0);
    // Boxes without margins take no room of their own.
    empty += spaced ? 2 : tag.matches("br|hr|p|h\\d|li|tr|pre|blockquote") ? 1 : 0;
    if (indented > MAX_INDENTS
        || shrunk > 2
        // A line that cannot wrap could run off to the left, where nobody can scroll.
        || ((preformatted || tag.equals("pre")) && element.closest("[dir=auto]") != null)
        || (tag.equals("title") && !element.parentElementIs("head", Parser.NamespaceHtml))) {
      return false;
    }
    boolean keeps = preformatted || tag.equals("pre");
    for (Node child : element.childNodes()) {
      if (child instanceof Element inner
          ? !admits(inner, indented, shrunk, keeps)
          : child instanceof TextNode text && !admits(text, keeps)) {
        return false;
      }
    }
    return true;
  }

  private boolean admits(TextNode node, boolean preformatted) {
    String text = node.getWholeText();
    if ((preformatted ? LONG_KEPT_BLANK : LONG_BLANK).matcher(text).find()) {
      return false;
    } else if (text.codePoints().noneMatch(Character::isLetterOrDigit)) {
      empty += !preformatted && node.isBlank() ? 0 : 1 + text.length() / 8;
      return true;
    }
    boolean near = empty <= MAX_EMPTY_DOWN;
    empty = 0;
    return near;
  }

  private boolean hasPlainAttributes(Element element) {
    if (element.attributesSize() == 0) {
      return true;
    }
    for (Attribute attribute : element.attributes()) {
      String name = attribute.getKey();
      String value = attribute.getValue().strip().toLowerCase(Locale.ROOT);
      boolean plain = name.equals("style") || ATTRIBUTE.matcher(name + "=" + value).matches();
      boolean image = element.nameIs("img");
      if (!plain
          // These float a box, squeeze a cell's text, or change the page's colours.
          || (name.equals("align") && (image || element.nameIs("table")) && !value.equals("center"))
          || (name.equals("height") && !image)
          || (element.nameIs("meta") && value.contains("color-scheme"))
          || (picturesMatter
              && image
              && name.matches("width|height")
              && value.matches("0*\\d(px)?"))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isPlainStyle(String style, String tag, String display) {
    Pattern own = OWN_DECLARATIONS.get(tag);
    for (String written : style.split(";", -1)) {
      String declaration = written.strip().replaceFirst("\\s*:\\s*", ":");
      if (!declaration.isEmpty()
          && !DECLARATION.matcher(declaration).matches()
          && !(own != null && own.matcher(declaration).matches())
          && !(!display.equals("inline") && BLOCK_DECLARATION.matcher(declaration).matches())) {
        return false;
      }
    }
    return true;
  }
}
