package dev.lazaret.mcp;

import dev.lazaret.access.SubtaskRequest;
import dev.lazaret.api.AgentApi;
import dev.lazaret.api.DocumentListing;
import dev.lazaret.document.Document;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Link;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.http.Problem;
import dev.lazaret.search.DocumentSearch;
import dev.lazaret.search.Excerpt;
import dev.lazaret.settings.RecentCache;
import dev.lazaret.settings.TimeSpan;
import dev.lazaret.store.Catalogue;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** What each tool in {@code schemas/mcp-tools.json} does. The SDK has checked the arguments. */
public final class Tools {
  /** The default page length is that of MCP's reference fetch server. */
  private static final int PAGE_LENGTH = 5_000;

  private static final String CREATE_SUBTASK = "create_subtask";

  /** The arguments of all tools; each one's schema says which it takes. */
  record Arguments(
      @Nullable String url,
      @Nullable String path,
      @Nullable String id,
      @Nullable Integer link,
      @Nullable String text,
      @Nullable String profile,
      @Nullable List<String> items,
      @Nullable Integer maxLength,
      int startIndex,
      @Nullable Integer page,
      @Nullable String section,
      @Nullable String query,
      boolean raw,
      boolean collapsed,
      @Nullable String sender,
      @Nullable String thread,
      @Nullable String since,
      @Nullable String until,
      @Nullable String cursor,
      @Nullable Integer limit,
      @Nullable String purpose,
      @Nullable TimeSpan ttl,
      SubtaskRequest.@Nullable Parts boundary,
      List<String> documents) {
    ToolResult page(Document document, String again) {
      int length = Objects.requireNonNullElse(maxLength, PAGE_LENGTH);
      String same =
          page != null
              ? " with the same page and"
              : section != null ? " with the same section and" : "";
      return ToolResult.Page.of(
          document, new Excerpt.Selection(startIndex, length, page, section), again + same);
    }
  }

  @FunctionalInterface
  private interface Source {
    Document read() throws IOException;
  }

  private final IngestOptions options;
  private final ReadableFolders folders;
  private final RecentCache<String> copies = new RecentCache<>(20_000, Duration.ofDays(1));

  public Tools(IngestOptions options, ReadableFolders folders) {
    this.options = options;
    this.folders = folders;
  }

  /** Whether a task's list has this tool. A task that only reads sees only read-only tools. */
  static boolean isListed(String tool, AgentApi api) {
    try {
      return !tool.equals(CREATE_SUBTASK) || !api.scope().tools().isEmpty();
    } catch (IOException | Problem | UnavailableException unknown) {
      // A call of any other tool reports the cause.
      return false;
    }
  }

  /** {@code caller} keeps one task's stored copies apart from another's. */
  ToolResult call(String tool, Arguments given, AgentApi api, String caller) throws IOException {
    return switch (tool) {
      case "fetch" -> given.page(fetch(required(given.url()), given, api, caller), tool);
      case "read_file" ->
          given.page(
              copy(
                  caller + " file " + given.collapsed() + " " + given.path(),
                  given,
                  api,
                  () ->
                      submit(required(given.path()), asked(given, options.read().mainOnly()), api)),
              tool);
      case "read_document" -> given.page(read(given, api, caller), tool);
      case "search_document" ->
          ToolResult.Found.of(
              api.search(
                  required(given.id()),
                  required(given.query()),
                  Objects.requireNonNullElse(given.limit(), DocumentSearch.DEFAULT_LIMIT)));
      case "list_mail" -> ToolResult.Mails.of(api.list(query(given)));
      case "extract_fields" -> ToolResult.Fields.of(fields(given, api));
      case "scan_text" -> ToolResult.Scanned.of(api.scan(required(given.text())));
      case "verify_reply" -> new ToolResult.Verified(api.verify(required(given.text())));
      case CREATE_SUBTASK ->
          new ToolResult.Subtask(
              api.createChild(
                  new SubtaskRequest(
                      null,
                      null,
                      required(given.purpose()),
                      given.ttl(),
                      given.boundary(),
                      given.documents())));
      case "task_scope" -> new ToolResult.Scope(api.scope());
      default -> throw new IllegalArgumentException(tool);
    };
  }

  private Document fetch(String url, Arguments given, AgentApi api, String caller)
      throws IOException {
    String name = caller + " " + given.raw() + " " + given.collapsed() + " " + url;
    return copy(name, given, api, () -> api.fetch(url, asked(given, !given.raw())));
  }

  private IngestOptions asked(Arguments given, boolean mainOnly) {
    Set<Extra> include = new HashSet<>(options.read().include());
    if (given.collapsed()) {
      include.add(Extra.COLLAPSED);
    }
    return new IngestOptions(
        new ReadOptions(Set.copyOf(include), mainOnly, options.read().ocr(), List.of()),
        options.profile(),
        options.fieldsOnly(),
        options.isolation(),
        options.items());
  }

  /**
   * The first page reads the source; later ones come from that copy, so that the pages fit
   * together.
   */
  private Document copy(String name, Arguments given, AgentApi api, Source source)
      throws IOException {
    String key = DigestUtils.sha256Hex(name);
    Optional<String> stored = given.startIndex() == 0 ? Optional.empty() : copies.get(key);
    if (stored.isPresent()) {
      return api.read(stored.get());
    }
    Document document = source.read();
    if (document.reason() == null) {
      copies.put(key, document.id());
    }
    return document;
  }

  private Document submit(String path, IngestOptions asked, AgentApi api) throws IOException {
    Path file;
    try {
      file = folders.resolve(path);
    } catch (Problem refusal) {
      api.refused("file-not-open");
      throw refusal;
    }
    try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
      return api.submit(String.valueOf(file.getFileName()), in, asked);
    }
  }

  private Document read(Arguments given, AgentApi api, String caller) throws IOException {
    Document document = api.read(required(given.id()));
    if (given.link() == null) {
      return document;
    }
    Link link =
        document.links().stream()
            .filter(each -> given.link().equals(each.id()))
            .findFirst()
            .orElseThrow(
                () ->
                    Problem.badRequest(
                        "The document has no link with that number. Links stand in its text as [words][number]."));
    return fetch(link.url(), given, api, caller);
  }

  private Document fields(Arguments given, AgentApi api) throws IOException {
    if (Stream.of(given.id(), given.url(), given.path()).filter(Objects::nonNull).count() != 1) {
      throw Problem.badRequest("Give exactly one of id, url and path.");
    }
    var asked =
        new IngestOptions(
            options.read(),
            given.profile() == null ? options.profile() : given.profile(),
            true,
            options.isolation(),
            Objects.requireNonNullElse(given.items(), options.items()));
    if (given.id() != null) {
      return api.extractFields(given.id(), asked);
    }
    return given.url() != null
        ? api.fetch(given.url(), asked)
        : submit(required(given.path()), asked, api);
  }

  private static DocumentListing.Query query(Arguments given) {
    var filter =
        new Catalogue.TaskFilter(
            true,
            given.sender(),
            given.thread(),
            DocumentListing.moment(given.since()),
            DocumentListing.moment(given.until()));
    return new DocumentListing.Query(
        filter, given.cursor(), Objects.requireNonNullElse(given.limit(), 20));
  }

  private static String required(@Nullable String argument) {
    return Objects.requireNonNull(argument, "the tool's schema requires this argument");
  }
}
