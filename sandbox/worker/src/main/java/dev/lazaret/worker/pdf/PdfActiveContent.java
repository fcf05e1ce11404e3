package dev.lazaret.worker.pdf;

import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReadingBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.cos.COSString;
import org.jspecify.annotations.Nullable;

/** Reports the scripts and other actions of a file. None is ever run. */
final class PdfActiveContent {
  /** These only move the view within the file. */
  private static final Set<String> NAVIGATION = Set.of("GoTo", "Thread", "Trans", "");

  private PdfActiveContent() {}

  static void report(COSDictionary catalog, ReadingBuilder out) {
    chain(catalog.getDictionaryObject(COSName.OPEN_ACTION), false, Place.NOWHERE, out);
    actionsOf(catalog, Place.NOWHERE, out);
    names(catalog, COSName.JAVA_SCRIPT, (name, action) -> chain(action, false, Place.NOWHERE, out));
    for (COSDictionary item :
        reachable(catalog.getDictionaryObject(COSName.OUTLINES), COSName.FIRST, COSName.NEXT)) {
      actionsOf(item, Place.NOWHERE, out);
    }
    if (catalog.getDictionaryObject(COSName.ACRO_FORM) instanceof COSDictionary form) {
      if (form.containsKey(COSName.XFA)) {
        out.remove(RemovalRule.PDF_ACTION, "", "XFA form");
      }
      for (COSDictionary field :
          reachable(form.getDictionaryObject(COSName.FIELDS), COSName.KIDS)) {
        if (!field.containsKey(COSName.RECT)) {
          actionsOf(field, Place.NOWHERE, out);
        }
      }
    }
  }

  /** Reports what a click on an object, or any other event, would start. */
  static void actionsOf(COSDictionary owner, Place place, ReadingBuilder out) {
    chain(owner.getDictionaryObject(COSName.A), true, place, out);
    if (owner.getDictionaryObject(COSName.AA) instanceof COSDictionary events) {
      for (COSName event : events.keySet()) {
        chain(events.getDictionaryObject(event), false, place, out);
      }
    }
  }

  private static void chain(
      @Nullable COSBase first, boolean clicked, Place place, ReadingBuilder out) {
    for (COSDictionary action : reachable(first, COSName.NEXT)) {
      String type = action.getNameAsString(COSName.S, "");
      if (!NAVIGATION.contains(type)
          && !(clicked && (type.equals("URI") || type.equals("Named")))) {
        COSBase detail =
            action.getDictionaryObject(COSName.JS, type.equals("URI") ? COSName.URI : COSName.F);
        out.remove(RemovalRule.PDF_ACTION, place, text(detail), type + " action");
      }
    }
  }

  private static String text(@Nullable COSBase value) {
    return value instanceof COSString string
        ? string.getString()
        : value instanceof COSStream ? "(stream)" : "";
  }

  /** Visits the entries of one of the file's name trees. */
  static void names(
      COSDictionary catalog, COSName tree, BiConsumer<String, COSDictionary> visitor) {
    COSDictionary trees = catalog.getCOSDictionary(COSName.NAMES);
    for (COSDictionary node :
        reachable(trees == null ? null : trees.getDictionaryObject(tree), COSName.KIDS)) {
      COSArray pairs = node.getCOSArray(COSName.NAMES);
      for (int i = 0; pairs != null && i + 1 < pairs.size(); i += 2) {
        if (pairs.getObject(i + 1) instanceof COSDictionary value) {
          visitor.accept(text(pairs.getObject(i)), value);
        }
      }
    }
  }

  /**
   * Returns the dictionaries that some keys lead to, each once: a file's references may form loops.
   */
  static List<COSDictionary> reachable(@Nullable COSBase start, COSName... keys) {
    Set<COSDictionary> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    var found = new ArrayList<COSDictionary>();
    var waiting = new ArrayDeque<>(Layers.dictionaries(start));
    while (!waiting.isEmpty()) {
      COSDictionary next = waiting.poll();
      if (seen.add(next)) {
        found.add(next);
        for (COSName key : keys) {
          waiting.addAll(Layers.dictionaries(next.getDictionaryObject(key)));
        }
      }
    }
    return found;
  }
}
