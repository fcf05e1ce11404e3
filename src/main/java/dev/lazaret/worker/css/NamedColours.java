package dev.lazaret.worker.css;

import dev.lazaret.worker.Colour;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The colour keywords of CSS, and the system colours as Chromium's light theme has them. */
final class NamedColours {
  private static final String TABLE =
      """

      canvas=ffffff canvastext=000000 field=ffffff fieldtext=000000 linktext=0000ee
      visitedtext=551a8b activetext=ff0000 buttonface=efefef buttontext=000000 buttonborder=000000
      graytext=808080 highlight=0041c6 highlighttext=ffffff mark=ffff00 marktext=000000
      selecteditem=1967d2 selecteditemtext=ffffff accentcolor=0075ff accentcolortext=ffffff
      window=ffffff windowtext=000000 windowframe=000000 background=ffffff menu=ffffff
      menutext=000000 infobackground=ffffff infotext=000000 scrollbar=ffffff appworkspace=ffffff
      activecaption=ffffff inactivecaption=ffffff captiontext=000000 inactivecaptiontext=808080
      activeborder=000000 inactiveborder=000000 buttonhighlight=efefef buttonshadow=efefef
      threedface=efefef threedhighlight=000000 threedshadow=000000 threedlightshadow=000000
      threeddarkshadow=000000 -webkit-link=0000ee
      """;

  private static final Map<String, Colour> BY_NAME =
      Arrays.stream(TABLE.strip().split("\\s+"))
          .map(entry -> entry.split("="))
          .collect(
              Collectors.toMap(
                  entry -> entry[0], entry -> Colour.ofRgb(Integer.parseInt(entry[1], 16))));

  private NamedColours() {}

  static @Nullable Colour get(String name) {
    return BY_NAME.get(name);
  }
}
