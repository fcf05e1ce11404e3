package dev.lazaret.worker.rtf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.rtf.RtfNode.Group;
import dev.lazaret.worker.rtf.RtfNode.Word;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A document's tables of fonts, colours and styles, and its page. */
final class RtfHeaderTables {
  private static final Pattern HEADING = Pattern.compile("heading ([1-9])");

  /** Word allows nine levels of styles based on one another. */
  private static final int MAX_STYLE_DEPTH = 12;

  /** A real style has a few dozen properties; more would make each use of it slow. */
  private static final int MAX_STYLE_WORDS = 200;

  /** The specification's default page, US Letter, in twips. */
  private static final int PAGE_WIDTH = 12_240;

  private static final int PAGE_HEIGHT = 15_840;

  record Font(String name, Charset charset) {}

  final int defaultFont;
  final int pageWidth;
  final int pageHeight;
  final boolean facingPages;
  final boolean showsBackground;
  private final Font documentFont;
  private final Map<Integer, Font> fonts = new HashMap<>();
  private final List<@Nullable Colour> colours = new ArrayList<>();
  private final Map<Word, Group> styles = new HashMap<>();
  private final Map<Word, List<Word>> resolved = new HashMap<>();

  RtfHeaderTables(Group document) {
    int codePage =
        document.has("mac")
            ? 10_000
            : document.has("pc") ? 437 : document.has("pca") ? 850 : CodePages.WESTERN;
    documentFont = new Font("", CodePages.charset(document.value("ansicpg", codePage)));
    defaultFont = document.value("deff", 0);
    pageWidth = Math.max(document.value("paperw", PAGE_WIDTH), document.value("pgwsxn", 0));
    pageHeight = Math.max(document.value("paperh", PAGE_HEIGHT), document.value("pghsxn", 0));
    facingPages = document.has("facingp");
    showsBackground = document.value("viewbksp", 0) != 0;
    find(document);
  }

  private void find(Group parent) {
    for (Group group : parent.groups().toList()) {
      switch (group.name()) {
        case "fonttbl" -> {
          addFonts(group);
          group.groups().forEach(this::addFonts);
        }
        case "colortbl" -> addColours(group);
        case "stylesheet" -> group.groups().forEach(this::addStyle);
        case "upr", "ud", "" -> find(group);
        default -> {}
      }
    }
  }

  private void addFonts(Group table) {
    int number = -1;
    for (RtfNode node : table.nodes()) {
      Font font = font(number);
      if (node instanceof RtfNode.Bytes name && font.name().isEmpty()) {
        fonts.put(number, new Font(lowerCase(name), font.charset()));
      } else if (node instanceof Word word) {
        Charset charset =
            switch (word.name()) {
              case "fcharset" -> CodePages.ofFont(word.value());
              case "cpg" -> CodePages.charset(word.value());
              default -> null;
            };
        number = word.name().equals("f") ? word.value() : number;
        if (charset != null && !documentFont.charset().equals(StandardCharsets.UTF_8)) {
          fonts.put(number, new Font(font.name(), charset));
        }
      }
    }
  }

  private static String lowerCase(RtfNode.Bytes name) {
    return new String(name.bytes, ISO_8859_1).replace(";", "").strip().toLowerCase(Locale.ROOT);
  }

  /** Each entry ends in a semicolon; one without a colour is "automatic". */
  private void addColours(Group table) {
    int rgb = 0;
    boolean given = false;
    for (RtfNode node : table.nodes()) {
      if (node instanceof Word word) {
        int channel = List.of("blue", "green", "red").indexOf(word.name());
        if (channel >= 0) {
          rgb = (rgb & ~(0xff << 8 * channel)) | (word.value() & 0xff) << 8 * channel;
          given = true;
        }
      } else if (node instanceof RtfNode.Bytes text) {
        for (byte c : text.bytes) {
          if (c == ';') {
            colours.add(given ? Colour.ofRgb(rgb) : null);
            rgb = 0;
            given = false;
          }
        }
      }
    }
  }

  private void addStyle(Group style) {
    if (style.has("cs")) {
      styles.put(new Word("cs", style.value("cs", 0)), style);
    } else if (!style.has("ts") && !style.has("ds")) {
      styles.put(new Word("s", style.value("s", 0)), style);
    }
  }

  Font font(int number) {
    return fonts.getOrDefault(number, documentFont);
  }

  /** Returns the colour with this number; null for "automatic". */
  @Nullable Colour colour(int number) {
    return number >= 0 && number < colours.size() ? colours.get(number) : null;
  }

  /**
   * Returns the formatting that a {@code \s} or {@code \cs} stands for, inherited formatting first.
   */
  List<Word> style(Word use) {
    return resolved.computeIfAbsent(
        use,
        key -> {
          Map<String, Word> words = new LinkedHashMap<>();
          inherit(key, 0, words);
          return words.values().stream().limit(MAX_STYLE_WORDS).toList();
        });
  }

  private void inherit(Word use, int depth, Map<String, Word> words) {
    Group style = styles.get(use);
    if (style == null || depth > MAX_STYLE_DEPTH) {
      return;
    }
    inherit(new Word(use.name(), style.value("sbasedon", -1)), depth + 1, words);
    for (RtfNode node : style.nodes()) {
      if (node instanceof Word word && !word.name().matches("s|cs|plain|pard")) {
        words.put(word.name(), word);
      } else if (node instanceof RtfNode.Bytes name) {
        Matcher heading = HEADING.matcher(lowerCase(name).replaceFirst("^title$", "heading 1"));
        if (heading.matches()) {
          words.put(
              "outlinelevel", new Word("outlinelevel", Integer.parseInt(heading.group(1)) - 1));
        }
      }
    }
  }
}
