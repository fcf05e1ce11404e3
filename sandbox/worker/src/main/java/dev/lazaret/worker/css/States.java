package dev.lazaret.worker.css;

import java.util.Set;
import java.util.function.Predicate;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The pseudo-classes of a page that has just loaded and that nobody has touched. */
final class States {
  private static final Set<String> NEVER =
      Set.of(
          ("hover active focus focus-within focus-visible visited target fullscreen modal autofill"
                  + " popover-open picture-in-picture user-valid user-invalid indeterminate"
                  + " out-of-range in-range past future current xr-overlay window-inactive"
                  + " active-view-transition target-current -webkit-autofill -webkit-full-screen"
                  + " -webkit-drag horizontal vertical decrement increment start end")
              .split(" "));
  private static final Set<String> FIELDS = Set.of("input", "select", "textarea");
  private static final Set<String> CONTROLS =
      Set.of("input", "select", "textarea", "button", "option", "optgroup", "fieldset");

  private States() {}

  static @Nullable Predicate<Element> named(String name) {
    return switch (name) {
      case "root" -> element -> Selector.parentOf(element) == null;
      case "host" -> States::isShadowHost;
      case "empty" -> States::isEmpty;
      case "link", "any-link", "-webkit-any-link" -> e -> e.nameIs("a") && e.hasAttr("href");
      case "checked", "default" -> States::isChecked;
      case "disabled" -> e -> CONTROLS.contains(e.normalName()) && e.hasAttr("disabled");
      case "enabled" -> e -> CONTROLS.contains(e.normalName()) && !e.hasAttr("disabled");
      case "required" -> e -> FIELDS.contains(e.normalName()) && e.hasAttr("required");
      case "optional" -> e -> FIELDS.contains(e.normalName()) && !e.hasAttr("required");
      case "invalid" -> States::isInvalid;
      case "valid" -> e -> (e.nameIs("form") || FIELDS.contains(e.normalName())) && !isInvalid(e);
      case "read-write" -> States::isEditable;
      case "read-only" -> element -> !isEditable(element);
      case "placeholder-shown" -> e -> e.hasAttr("placeholder") && e.val().isEmpty();
      case "open" -> e -> (e.nameIs("details") || e.nameIs("dialog")) && e.hasAttr("open");
      case "defined" -> element -> !element.normalName().contains("-");
      default -> NEVER.contains(name) ? element -> false : null;
    };
  }

  /** The value of an attribute such as "lang" on the element or its nearest ancestor. */
  static String inherited(Element element, String attribute) {
    Element holder = element;
    while (holder != null && !holder.hasAttr(attribute)) {
      holder = holder.parent();
    }
    return holder == null ? "" : Term.lower(holder.attr(attribute));
  }

  static boolean isShadowHost(Element element) {
    return element.nameIs(Cascade.SHADOW_HOST);
  }

  private static boolean isEmpty(Element element) {
    for (int i = 0; i < element.childNodeSize(); i++) {
      if (!(element.childNode(i) instanceof Comment)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isChecked(Element element) {
    return element.nameIs("option")
        ? element.hasAttr("selected")
        : element.hasAttr("checked") && element.attr("type").matches("(?i)checkbox|radio");
  }

  private static boolean isInvalid(Element element) {
    return element.nameIs("form")
        ? element.select("[required]").stream().anyMatch(e -> !e.nameIs("form") && isInvalid(e))
        : FIELDS.contains(element.normalName())
            && element.hasAttr("required")
            && element.val().isEmpty();
  }

  private static boolean isEditable(Element element) {
    boolean field = element.nameIs("input") || element.nameIs("textarea");
    return field
        ? !element.hasAttr("readonly") && !element.hasAttr("disabled")
        : element.hasAttr("contenteditable") && !element.attr("contenteditable").equals("false");
  }
}
