package dev.orrery.samples.launcher;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Sweep;
import dev.orrery.samples.Flocking;
import dev.orrery.samples.StandardModel;
import dev.orrery.samples.WolfSheep;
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

  /** A model in which each agent acts only nearby. */
  @Command(sortOptions = false)
  abstract static class Zonable extends StandardApp {
    @Option(
        names = "--zone-size",
        paramLabel = "N",
        description = "Cut the space into zones of about that side, which tick on all cores.")
    @Nullable Integer zoneSize;

    Zonable(StandardModel standard) {
      super(standard);
    }

    @Override
    final Model model() {
      if (zoneSize == null) {
        return super.model();
      }
      int side = zoneSize;
      return heedingSettings(() -> zoned(side));
    }

    abstract Model zoned(int side);
  }

  @Command(name = "flocking", description = "Birds form flocks in a wrapping sky.")
  static final class OfFlocking extends Zonable {
    OfFlocking() {
      super(StandardModel.FLOCKING);
    }

    @Override
    Model zoned(int side) {
      return Flocking.zoned(side, valueOf(Flocking.VISION));
    }
  }

  @Command(name = "schelling", description = "Two groups on a grid drift apart.")
  static final class OfSchelling extends StandardApp {
    OfSchelling() {
      super(StandardModel.SCHELLING);
    }
  }

  @Command(name = "wolfsheep", description = "Wolves eat sheep, and sheep eat grass.")
  static final class OfWolfSheep extends Zonable {
    OfWolfSheep() {
      super(StandardModel.WOLFSHEEP);
    }

    @Override
    Model zoned(int side) {
      return WolfSheep.zoned(side);
    }
  }

  @Override
  Model model() {
    return standard.model;
  }

  /** A parameter's value at the size, or the one that the user has set. */
  final double valueOf(Parameter<Double> parameter) {
    String path = "orrery.parameters." + parameter.name();
    Config given = options.laidOver(Settings.builder()).config();
    try {
      return given.hasPath(path)
          ? given.getDouble(path)
          : standard.parameters(size()).get(parameter);
    } catch (ConfigException.WrongType e) {
      throw new IllegalArgumentException(path + " must be a number", e);
    }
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
