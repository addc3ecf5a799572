package dev.orrery.samples.launcher;

import dev.orrery.Model;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Sweep;
import dev.orrery.samples.StandardModel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of one of the three standard models. */
@Command(sortOptions = false)
abstract class StandardApp extends StudyApp {
  @Option(
      names = "--size",
      paramLabel = "small|large|huge",
      description = "Which of the standard sizes (default: small).")
  String size = "small";

  @Option(
      names = "--runs",
      paramLabel = "N",
      description =
          "Run N seeds from --seed on, and give the means as the results. The rest of the report is"
              + " of the first.")
  @Nullable Integer runs;

  @Option(
      names = "--csv",
      paramLabel = "FILE",
      description = "Write the results at each tick to FILE, or with --runs those of each run.")
  @Nullable Path csv;

  private final StandardModel standard;

  StandardApp(StandardModel standard) {
    this.standard = standard;
  }

  @Command(name = "flocking", description = "Birds form flocks in a wrapping sky.")
  static final class OfFlocking extends StandardApp {
    OfFlocking() {
      super(StandardModel.FLOCKING);
    }
  }

  @Command(name = "schelling", description = "Two groups on a grid drift apart.")
  static final class OfSchelling extends StandardApp {
    OfSchelling() {
      super(StandardModel.SCHELLING);
    }
  }

  @Command(name = "wolfsheep", description = "Wolves eat sheep, and sheep eat grass.")
  static final class OfWolfSheep extends StandardApp {
    OfWolfSheep() {
      super(StandardModel.WOLFSHEEP);
    }
  }

  @Override
  final Model model() {
    return standard.model;
  }

  @Override
  final long defaultTicks() {
    return standard.steps(size());
  }

  private StandardModel.Size size() {
    require(size.matches("small|large|huge"), "--size must be small, large or huge, not " + size);
    return StandardModel.Size.valueOf(size.toUpperCase(Locale.ROOT));
  }

  @Override
  final List<String> worldOptions() {
    return List.of("--size");
  }

  @Override
  final Settings settings() {
    requireRuns(runs);
    requireFormat(csv);
    Settings.Builder builder = defaults().parameters(standard.parameters(size()));
    if (csv != null && runs == null) {
      builder.recordWorld(csv, 1);
    }
    Settings settings = options.laidOver(builder);
    require(
        runs == null || settings.saves().store().isEmpty(),
        "--runs starts each world afresh, so it takes no --save-dir");
    return settings;
  }

  @Override
  final RunReport followUp(RunReport first, Function<Sweep, SweepReport> sweeper) {
    if (runs == null) {
      return first;
    }
    Sweep sweep =
        Sweep.of(model())
            .seeds(first.world().seed(), lastSeed(first.world().seed(), runs))
            .ticks(first.world().tick());
    SweepReport all = sweeper.apply(csv == null ? sweep : sweep.writeTo(csv));
    Map<String, Number> means = new LinkedHashMap<>(first.results());
    means.replaceAll((name, value) -> all.mean(name, run -> true));
    return first.with(all, means);
  }
}
