package dev.lazaret.worker.html;

import java.util.Arrays;
import java.util.Map;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Writes into a drawing the values at which its {@code set} and {@code animate} elements rest. */
final class SvgAnimations {
  /** Starts at once or within ten seconds, and not on some event. */
  private static final Pattern SOON = Pattern.compile("|-.*|\\d?(\\.\\d+)?s?|\\d{1,4}ms");

  private static final Pattern PLAIN_VALUE = Pattern.compile("[^;{}!\"'\\\\]+");

  private SvgAnimations() {}

  static void settle(Document document, Map<String, Element> byId) {
    for (Element animation : document.select("set, animate, animateTransform")) {
      String address = HtmlActiveContent.address(animation);
      Element target =
          address.startsWith("#") ? byId.get(address.substring(1)) : animation.parent();
      String name = animation.attr("attributeName");
      String[] values =
          (animation.hasAttr("values") ? animation.attr("values") : animation.attr("to"))
              .split(";");
      String last = values.length == 0 ? "" : values[values.length - 1].strip();
      boolean holds =
          animation.attr("fill").equals("freeze")
              || (animation.nameIs("set") && animation.attr("dur").matches("|indefinite"))
              || (animation.attr("repeatCount").equals("indefinite")
                  && animation.hasAttr("values")
                  && Arrays.stream(values).allMatch(value -> value.strip().equals(last)));
      if (target != null
          && holds
          && HtmlParsing.isSvg(animation)
          && name.matches("[-a-zA-Z]+")
          && PLAIN_VALUE.matcher(last).matches()
          && SOON.matcher(animation.attr("begin").strip()).matches()) {
        String type = animation.hasAttr("type") ? animation.attr("type") : "translate";
        target.attr(name, animation.nameIs("animatetransform") ? type + "(" + last + ")" : last);
        if (name.matches("display|visibility|(fill-)?opacity|fill")) {
          target.attr("style", target.attr("style") + ";" + name + ":" + last);
        }
      }
    }
  }
}
