package dev.orrery.internal.model;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Field;
import dev.orrery.Job;
import dev.orrery.Layer;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.layer.CellType;
import dev.orrery.internal.layer.LayerDef;
import dev.orrery.internal.layer.LayerSpec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A type of dimension. */
public record TypeDef(
    String name,
    KindDef variables,
    List<StorageDef<?>> storages,
    List<LayerSpec> layers,
    @Nullable ZoneSpec zones,
    Map<Class<?>, Hook<BiConsumer<Dimension, Record>>> onCreateWith,
    List<Hook<Consumer<Dimension>>> onCreate,
    List<Hook<Consumer<Dimension>>> onStart,
    List<Hook<Consumer<Dimension>>> onStop,
    List<Hook<Consumer<Dimension>>> onTick,
    Map<Class<?>, Hook<BiConsumer<Dimension, Record>>> onMessage,
    Map<Class<?>, Hook<BiConsumer<Dimension, Record>>> onTimer,
    Map<Class<?>, Hook<DimensionBuilder.OutcomeHook<Command<?>, Outcome<?>>>> onOutcome,
    Map<Class<?>, Hook<DimensionBuilder.OutcomeHook<Job<?>, Outcome<?>>>> onJob,
    List<DimensionBuilder.AdmissionHook> admit,
    List<DimensionBuilder.ArrivalHook> onArrival,
    List<DimensionBuilder.ReturnHook> onReturn) {
  /**
   * The hook for a command's outcome, if there is one. The hook for all commands is under {@code
   * Command}.
   */
  public @Nullable Hook<DimensionBuilder.OutcomeHook<Command<?>, Outcome<?>>> outcomeHook(
      Command<?> command) {
    return onOutcome.get(
        onOutcome.containsKey(command.getClass()) ? command.getClass() : Command.class);
  }

  /** Whether keepers say which zones are awake. The layers of the others may leave memory. */
  public boolean hasKeepers() {
    return zones != null && zones.keepers() != null;
  }

  /** The layer of that name, which must exist, as a model's code names it. */
  public Layer layer(String layerName) {
    LayerSpec spec = Names.find("layer", layerName, layers, LayerSpec::name);
    return spec.type() == CellType.FLOAT || spec.type() == CellType.DOUBLE
        ? new LayerDef.OfDoubles(spec)
        : new LayerDef.OfInts(spec);
  }

  /** This type, with more variables. */
  TypeDef with(List<Field> more) {
    List<Field> all = Stream.concat(variables.fields().stream(), more.stream()).toList();
    return new TypeDef(
        name,
        new KindDef(name, all),
        storages,
        layers,
        zones,
        onCreateWith,
        onCreate,
        onStart,
        onStop,
        onTick,
        onMessage,
        onTimer,
        onOutcome,
        onJob,
        admit,
        onArrival,
        onReturn);
  }

  /** A user's code, and the name by which failures and the watchdog call it. */
  public record Hook<T>(String name, T code) {}

  /** A dimension that is about to be created. */
  public record DimensionSpec(String name, TypeDef type, @Nullable Record creation) {
    /** Throws unless the name is good, and the type takes exactly that sort of value. */
    public DimensionSpec {
      Names.check("dimension", name);
      Set<Class<?>> wanted = type.onCreateWith().keySet();
      if (creation == null ? !wanted.isEmpty() : !wanted.contains(creation.getClass())) {
        throw new IllegalArgumentException(
            "dimension %s was given %s, but its type %s is created with %s"
                .formatted(
                    Names.quote(name),
                    creation == null ? "no value" : "a " + creation.getClass().getSimpleName(),
                    Names.quote(type.name()),
                    Names.list(wanted.stream().map(Class::getSimpleName).sorted().toList())));
      }
    }
  }
}
