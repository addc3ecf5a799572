package dev.orrery.runtime.internal.sweep;

import dev.orrery.FailurePolicy;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.save.OpenedWorld;
import dev.orrery.runtime.internal.settings.ParameterSettings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each run of a sweep starts from: a model's new world, or a snapshot of one. */
public record RunOrigin(ModelDef model, @Nullable WorldSnapshot snapshot) {

  public static RunOrigin of(Model model) {
    return new RunOrigin((ModelDef) Objects.requireNonNull(model, "model"), null);
  }

  public static RunOrigin of(Snapshot snapshot) {

    // Restoring it would overwrite what a live host holds, and from several threads at once.
    return new RunOrigin(WorldSnapshot.modelOf(snapshot), ((WorldSnapshot) snapshot).withoutHost());
  }

  /** Returns the values if they are all for the model's parameters. */
  public Parameters check(Parameters values) {
    model.requireOwn(values);
    return values;
  }

  long tick() {
    return snapshot == null ? 0 : snapshot.tick();
  }

  long seed(Settings settings) {
    return snapshot == null ? settings.seed() : snapshot.seed();
  }

  /** The values that runs start with, one for each parameter. */
  Parameters parameters(Settings settings) {
    return snapshot == null
        ? model
            .parameterValues(Parameter::defaultValue)
            .with(ParameterSettings.read(settings.config(), model))
        : model.parameterValues(parameter -> snapshot.parameter(parameter));
  }

  WorldState world(long seed, Parameters parameters, Settings settings) {
    WorldState.Options options =
        new WorldState.Options(
            FailurePolicy.STOP, false, Shard::new, OpenedWorld.pagingOf(model, settings));
    return snapshot == null
        ? WorldState.create(model, seed, parameters, options)
        : WorldState.restore(snapshot.withSeed(seed).withParameters(parameters), options);
  }
}
