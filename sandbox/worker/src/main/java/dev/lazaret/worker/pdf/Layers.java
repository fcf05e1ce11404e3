package dev.lazaret.worker.pdf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.jspecify.annotations.Nullable;

/** Which optional content is on screen when the file is opened (ISO 32000-1, 8.11). */
final class Layers {
  /** An expression may refer to itself, so each evaluation has this many steps. */
  private static final int MAX_STEPS = 200;

  private final Set<COSDictionary> off = Collections.newSetFromMap(new IdentityHashMap<>());
  private int steps;

  Layers(COSDictionary catalog) {
    COSDictionary properties = catalog.getCOSDictionary(COSName.OCPROPERTIES);
    COSDictionary defaults = properties == null ? null : properties.getCOSDictionary(COSName.D);
    if (properties != null && defaults != null) {
      if (COSName.OFF.equals(defaults.getCOSName(COSName.BASE_STATE))) {
        off.addAll(dictionaries(properties.getDictionaryObject(COSName.OCGS)));
      }
      dictionaries(defaults.getDictionaryObject(COSName.ON)).forEach(off::remove);
      off.addAll(dictionaries(defaults.getDictionaryObject(COSName.OFF)));
    }
  }

  /** Returns whether content that belongs to a group or a membership dictionary is hidden. */
  boolean hides(@Nullable COSBase control) {
    if (!(control instanceof COSDictionary dictionary)) {
      return false;
    }
    if (!COSName.OCMD.equals(dictionary.getCOSName(COSName.TYPE))) {
      return !isOn(dictionary);
    }
    if (dictionary.getDictionaryObject(COSName.VE) instanceof COSArray expression) {
      steps = 0;
      return !holds(expression) || steps > MAX_STEPS;
    }
    List<COSDictionary> groups = dictionaries(dictionary.getDictionaryObject(COSName.OCGS));
    long on = groups.stream().filter(this::isOn).count();
    return !groups.isEmpty()
        && switch (dictionary.getNameAsString(COSName.P, "AnyOn")) {
          case "AllOn" -> on < groups.size();
          case "AnyOff" -> on == groups.size();
          case "AllOff" -> on > 0;
          default -> on == 0;
        };
  }

  /** Returns whether an image, a form or an annotation is on a hidden layer. */
  boolean hidesObject(COSDictionary object) {
    return hides(object.getDictionaryObject(COSName.OC));
  }

  /** Viewers differ on when usage applies, so a group that any of them hides counts as off. */
  private boolean isOn(COSDictionary group) {
    if (off.contains(group)) {
      return false;
    }
    boolean zoomedAway =
        group.getObjectFromPath("Usage/Zoom") instanceof COSDictionary zoom
            && (zoom.getFloat("min", 0) > 1 || zoom.getFloat("max", Float.MAX_VALUE) < 1);
    return !zoomedAway && !COSName.OFF.equals(usage(group, "View", "ViewState"));
  }

  private static @Nullable COSBase usage(COSDictionary group, String category, String key) {
    return group.getDictionaryObject(COSName.USAGE) instanceof COSDictionary usage
            && usage.getDictionaryObject(category) instanceof COSDictionary entry
        ? entry.getDictionaryObject(key)
        : null;
  }

  private boolean holds(@Nullable COSBase term) {
    if (term instanceof COSDictionary group) {
      return isOn(group);
    }
    if (!(term instanceof COSArray expression) || expression.size() < 2 || ++steps > MAX_STEPS) {
      return true;
    }
    int holding = 0;
    for (int i = 1; i < expression.size(); i++) {
      holding += holds(expression.getObject(i)) ? 1 : 0;
    }
    return switch (expression.getName(0, "")) {
      case "Not" -> holding == 0;
      case "Or" -> holding > 0;
      default -> holding == expression.size() - 1;
    };
  }

  /** Returns a dictionary, or those in an array. */
  static List<COSDictionary> dictionaries(@Nullable COSBase value) {
    var found = new ArrayList<COSDictionary>();
    if (value instanceof COSDictionary dictionary) {
      found.add(dictionary);
    } else if (value instanceof COSArray array) {
      for (int i = 0; i < array.size(); i++) {
        if (array.getObject(i) instanceof COSDictionary dictionary) {
          found.add(dictionary);
        }
      }
    }
    return found;
  }
}
