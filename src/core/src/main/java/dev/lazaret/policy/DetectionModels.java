package dev.lazaret.policy;

import dev.lazaret.document.Checks;
import dev.lazaret.egress.EgressSettings;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.injection.Encoder;
import dev.lazaret.injection.InjectionSettings;
import dev.lazaret.injection.Models;
import dev.lazaret.injection.SecondOpinion;
import dev.lazaret.model.EndpointOpinion;
import dev.lazaret.sandbox.BaseModel;
import dev.lazaret.sandbox.DetectorSandbox;
import dev.lazaret.sandbox.Doctor;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.settings.Settings;
import dev.lazaret.wire.DetectorQuestion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The models that the settings ask for. Nothing is fetched or started before it is needed. */
public final class DetectionModels implements Encoder, AutoCloseable {
  private final Settings settings;
  private final InjectionSettings section;
  private final SandboxFactory.Kind kind;
  private final Consumer<String> progress;
  private final @Nullable Tunnels ownTunnels;
  private final @Nullable SecondOpinion endpoint;
  private volatile @Nullable Opened opened;

  private record Opened(DetectorSandbox sandbox, boolean hasBase) {}

  public DetectionModels(Settings settings, SandboxFactory.Kind kind, Consumer<String> progress) {
    this(settings, kind, progress, null);
  }

  /** Without {@code shared} tunnels, it opens its own if a second opinion needs them. */
  public DetectionModels(
      Settings settings,
      SandboxFactory.Kind kind,
      Consumer<String> progress,
      @Nullable Tunnels shared) {
    this.settings = settings;
    this.section = PackFiles.injectionSettings(settings);
    ownTunnels =
        shared == null && section.secondOpinion() != null
            ? new Tunnels(settings, EgressSettings.from(settings, List.of()))
            : null;
    Tunnels tunnels = shared == null ? ownTunnels : shared;
    endpoint = tunnels == null ? null : EndpointOpinion.of(settings, tunnels);
    this.kind = kind;
    this.progress = progress;
  }

  public Models models() {
    return new Models(this, section.ownModel() == null ? null : this::askOwnModel, endpoint);
  }

  /**
   * Obtains the base model and tries the operator's models, so that a service does not run with
   * less than its settings say.
   */
  public void requireAsConfigured() {
    List<String> sample = List.of("a first sentence");
    if (section.level() == Checks.Detection.FULL) {
      if (!isAvailable()) {
        throw new UsageException(
            "The injection detector's base model is missing. Let Lazaret reach "
                + BaseModel.hub()
                + ", or name a folder with "
                + BaseModel.NAME
                + " in injection.model. To run on the rules alone, set injection.detection to 'reduced'.");
      }
    }
    if (section.ownModel() != null) {
      askOwnModel(sample);
    }
    if (endpoint != null) {
      endpoint.judge(sample);
    }
  }

  /** The line of {@code lazaret doctor}. */
  public Doctor.Check examine() {
    try {
      requireAsConfigured();
      if (section.level() == Checks.Detection.FULL) {
        read(List.of("a first sentence"));
      }
    } catch (UsageException | UnavailableException e) {
      return new Doctor.Check("detector", Doctor.Status.FAILED, String.valueOf(e.getMessage()));
    }
    return section.level() == Checks.Detection.FULL
        ? new Doctor.Check(
            "detector", Doctor.Status.OK, "the encoder answers, on " + BaseModel.NAME)
        : new Doctor.Check(
            "detector",
            Doctor.Status.WARNING,
            "injection.detection is '"
                + section.level().code()
                + "'. Remove that line for the full detection.");
  }

  @Override
  public boolean isAvailable() {
    return open().hasBase();
  }

  @Override
  public List<Marks> read(List<String> sentences) {
    float[] scores = ask(DetectorQuestion.Kind.SENTENCES, sentences);
    return IntStream.range(0, sentences.size())
        .mapToObj(i -> new Marks(scores[2 * i], scores[2 * i + 1]))
        .toList();
  }

  @Override
  public double continuation(String first, String second) {
    return ask(DetectorQuestion.Kind.PAIR, List.of(first, second))[0];
  }

  private List<Double> askOwnModel(List<String> sentences) {
    float[] scores = ask(DetectorQuestion.Kind.OWN_MODEL, sentences);
    return IntStream.range(0, scores.length)
        .mapToObj(i -> Math.max(0, Math.min(1.0, scores[i])))
        .toList();
  }

  private float[] ask(DetectorQuestion.Kind question, List<String> texts) {
    return open().sandbox().ask(question, texts, progress);
  }

  private synchronized Opened open() {
    Opened known = opened;
    if (known == null) {
      Path base = section.level() == Checks.Detection.FULL ? base() : null;
      InjectionSettings.OwnModel own = section.ownModel();
      DetectorSandbox sandbox =
          DetectorSandbox.acquire(
              settings,
              kind,
              base,
              own == null ? null : settings.path(own.folder()),
              own == null ? 1 : Objects.requireNonNullElse(own.label(), 1));
      known = new Opened(sandbox, base != null);
      opened = known;
    }
    return known;
  }

  private @Nullable Path base() {
    if (section.model() != null) {
      return BaseModel.fromFolder(settings.home(), settings.path(section.model()));
    }
    try {
      return BaseModel.fromHub(settings.home(), BaseModel.hub(), progress);
    } catch (IOException | IllegalArgumentException e) {
      progress.accept(
          "Injection detection is reduced to the rules, because the base model could not be"
              + " downloaded ("
              + e
              + "). Name a folder with "
              + BaseModel.NAME
              + " in injection.model.");
      return null;
    }
  }

  @Override
  public void close() {
    if (ownTunnels != null) {
      ownTunnels.close();
    }
    Opened known = opened;
    if (known != null) {
      known.sandbox().release();
    }
  }
}
