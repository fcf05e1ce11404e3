package dev.lazaret.worker.text;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.html.HtmlReader;
import dev.lazaret.worker.text.CalendarComponent.Property;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;

/** Writes events, tasks and journal entries as a calendar shows them. */
final class CalendarText {
  private static final Set<String> ENTRIES = Set.of("VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY");
  private static final Pattern TIME =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:T(\\d\\d)(\\d\\d)\\d\\d(Z?))?");
  private static final Pattern HTML =
      Pattern.compile("(?i)</[a-z][a-z0-9]{0,10}>|<!--|<br\\s*/?>|<[a-z]{1,10}\\s+(\\w+=|hidden)");

  private final ReaderInput input;
  private final ReadingBuilder out;
  private final Set<Property> shown = Collections.newSetFromMap(new IdentityHashMap<>());

  CalendarText(ReaderInput input, ReadingBuilder out) {
    this.input = input;
    this.out = out;
  }

  void read() {
    CalendarComponent file = CalendarComponent.parse(input.bytes(), input.job().declaredType());
    for (CalendarComponent calendar : file.children()) {
      if (calendar.name().equals("VCALENDAR")) {
        line(calendar, "METHOD", "Calendar message", CalendarText::keyword);
        calendar.children().stream().filter(c -> ENTRIES.contains(c.name())).forEach(this::entry);
      }
    }
    reportTheRest(file);
  }

  private void entry(CalendarComponent entry) {
    take(entry, "SUMMARY")
        .map(Property::text)
        .ifPresent(
            summary -> {
              if (out.finish(input.format()).title() == null) {
                out.title(summary);
              }
              out.add(new Block.Heading(2, List.of(Span.of(summary)), Place.NOWHERE));
            });
    line(entry, "DTSTART", "Start", CalendarText::time);
    line(entry, "DTEND", "End", CalendarText::end);
    line(entry, "DURATION", "Duration", Property::text);
    line(entry, "DUE", "Due", CalendarText::time);
    line(entry, "RRULE", "Repeats", Property::text);
    line(entry, "RECURRENCE-ID", "Instead of", CalendarText::time);
    list(entry, "RDATE", "Also on", CalendarText::time);
    list(entry, "EXDATE", "Except", CalendarText::time);
    list(entry, "FREEBUSY", "Busy", CalendarText::time);
    line(entry, "LOCATION", "Location", Property::text);
    line(entry, "STATUS", "Status", CalendarText::keyword);
    line(entry, "ORGANIZER", "Organiser", CalendarText::person);
    list(entry, "ATTENDEE", "Attendees", CalendarText::person);
    list(entry, "CATEGORIES", "Categories", Property::text);
    take(entry, "URL").ifPresent(url -> link("Link", url.text()));
    description(entry);
    for (Property comment : entry.all("COMMENT")) {
      shown.add(comment);
      out.extra(Extra.COMMENTS, Place.NOWHERE, comment.text(), "COMMENT");
    }
    entry.all("ATTACH").forEach(this::attachment);
  }

  private Optional<Property> take(CalendarComponent component, String name) {
    Optional<Property> property = component.first(name);
    property.ifPresent(shown::add);
    return property;
  }

  private void line(
      CalendarComponent component, String name, String label, Function<Property, String> write) {
    take(component, name).ifPresent(property -> item(label, Span.of(write.apply(property))));
  }

  private void list(
      CalendarComponent component, String name, String label, Function<Property, String> write) {
    List<Property> all = component.all(name);
    shown.addAll(all);
    item(label, Span.of(all.stream().map(write).collect(Collectors.joining(", "))));
  }

  private void link(String label, String url) {
    item(label, new Span(url, url, null));
  }

  private void item(String label, Span value) {
    if (!value.text().isBlank()) {
      out.add(new Block.ListItem(0, null, List.of(Span.of(label + ": "), value), Place.NOWHERE));
    }
  }

  /** Outlook repeats the description in HTML, and shows that; other calendars never do. */
  private void description(CalendarComponent entry) {
    String text = take(entry, "DESCRIPTION").map(Property::text).orElse("");
    String html = take(entry, "X-ALT-DESC").map(Property::text).orElse("");
    if (text.isEmpty() && !html.isEmpty()) {
      HtmlReader.readMailBody(html, input, out);
      return;
    }
    if (HTML.matcher(text).find()) {
      HtmlReader.readMailBody(text, input, out);
    } else {
      for (String paragraph : text.split("\\n\\s*\\n", -1)) {
        out.add(Block.paragraph(paragraph, Place.NOWHERE));
      }
    }
    String other = html.isEmpty() ? "" : Jsoup.parse(html).text();
    if (WordComparison.saysMore(other, WordComparison.vocabulary(text))) {
      out.remove(RemovalRule.OTHER_ALTERNATIVE, other, "X-ALT-DESC");
    }
  }

  private void attachment(Property attachment) {
    shown.add(attachment);
    if (!attachment.parameter("ENCODING").equalsIgnoreCase("BASE64")) {
      link("Attachment", attachment.text());
      return;
    }
    String name =
        attachment.parameters().entrySet().stream()
            .filter(parameter -> parameter.getKey().endsWith("FILENAME"))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse("attachment");
    try {
      byte[] content = Base64.getMimeDecoder().decode(attachment.value());
      out.member(Member.of(name, attachment.parameters().get("FMTTYPE"), content));
    } catch (IllegalArgumentException e) {
      out.member(Member.failed(name, Failure.MALFORMED));
    }
  }

  /**
   * Reports the other properties if they hold a sentence, since identifiers and settings are
   * routine.
   */
  private void reportTheRest(CalendarComponent component) {
    for (Property property : component.properties()) {
      String text = property.text();
      boolean routine =
          property.name().equals("PRODID") || text.equals("This is an event reminder");
      if (!shown.contains(property) && !routine && WordComparison.isProse(text)) {
        out.remove(RemovalRule.METADATA, text, component.name() + " " + property.name());
      }
    }
    component.children().forEach(this::reportTheRest);
  }

  private static String keyword(Property property) {
    return property.text().matches("[\\w-]{1,20}") ? property.text().toLowerCase(Locale.ROOT) : "";
  }

  private static String person(Property property) {
    String address = property.text().replaceFirst("(?i)^mailto:", "");
    String name = property.parameter("CN");
    String answer = property.parameter("PARTSTAT").toLowerCase(Locale.ROOT);
    return (name.isEmpty() || name.equals(address) ? address : name + " <" + address + ">")
        + (answer.matches("accepted|declined|tentative") ? " (" + answer + ")" : "");
  }

  /** The end of an all-day entry is stored as the day after its last. */
  private static String end(Property property) {
    try {
      return LocalDate.parse(property.text(), DateTimeFormatter.BASIC_ISO_DATE)
          .minusDays(1)
          .toString();
    } catch (DateTimeException e) {
      return time(property);
    }
  }

  private static String time(Property property) {
    Matcher time = TIME.matcher(property.text());
    String written =
        time.replaceAll(
            each ->
                each.group(4) == null
                    ? "$1-$2-$3"
                    : "$1-$2-$3 $4:$5" + (each.group(6).isEmpty() ? "" : " UTC"));
    String zone = property.parameter("TZID");
    return zone.isEmpty() ? written : written + " (" + zone + ")";
  }
}
