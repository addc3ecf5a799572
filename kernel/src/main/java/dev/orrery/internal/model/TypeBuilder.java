package dev.orrery.internal.model;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Job;
import dev.orrery.Layer;
import dev.orrery.Outcome;
import dev.orrery.Query;
import dev.orrery.Request;
import dev.orrery.Storage;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.model.Figures.Figure;
import dev.orrery.internal.model.TypeDef.Hook;
import dev.orrery.internal.value.ValueCheck;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Collects the description of one type of dimension. */
final class TypeBuilder implements DimensionBuilder {
  final ModelBuilder model;
  final String name;
  private final Declarations declarations;
  private final List<Field> variables = new ArrayList<>();
  private final Set<StorageDef<?>> storages = new LinkedHashSet<>();
  private final Set<LayerSpec> layers = new LinkedHashSet<>();
  private final Map<Class<?>, Hook<BiConsumer<Dimension, Record>>> onCreateWith = new HashMap<>();
  private final List<Hook<Consumer<Dimension>>> onCreate = new ArrayList<>();
  private final List<Hook<Consumer<Dimension>>> onStart = new ArrayList<>();
  private final List<Hook<Consumer<Dimension>>> onStop = new ArrayList<>();
  private final List<Hook<Consumer<Dimension>>> onTick = new ArrayList<>();
  private final Map<Class<?>, Hook<BiConsumer<Dimension, Record>>> onMessage = new HashMap<>();
  private final Map<Class<?>, Hook<BiConsumer<Dimension, Record>>> onTimer = new HashMap<>();
  private final Map<Class<?>, Hook<OutcomeHook<Command<?>, Outcome<?>>>> onOutcome =
      new HashMap<>();
  private final Map<Class<?>, Hook<OutcomeHook<Job<?>, Outcome<?>>>> onJob = new HashMap<>();
  private final List<AdmissionHook> admit = new ArrayList<>();
  private final List<ArrivalHook> onArrival = new ArrayList<>();
  private final List<ReturnHook> onReturn = new ArrayList<>();
  private final Set<String> wholeHooks = new HashSet<>();
  private @Nullable ZoneSpec zones;
  private ZoneSpec.@Nullable Keepers keepers;
  private @Nullable GenerateHook onGenerate;

  TypeBuilder(ModelBuilder model, String name, Declarations declarations) {
    this.model = model;
    this.name = name;
    this.declarations = declarations;
  }

  @Override
  public DimensionBuilder variables(Field... fields) {
    Arrays.stream(fields).forEach(FieldDef::plain);
    declarations.addFields(List.of(fields));
    variables.addAll(List.of(fields));
    return this;
  }

  @Override
  public DimensionBuilder storages(Storage<?>... added) {
    Arrays.stream(added).map(declarations::addStorage).forEach(storages::add);
    return this;
  }

  @Override
  public DimensionBuilder layers(Layer... added) {
    Arrays.stream(added).map(declarations::addLayer).forEach(layers::add);
    return this;
  }

  @Override
  public DimensionBuilder zones(GridSpace space, int size, int reach) {
    return setZones(space, size, reach);
  }

  @Override
  public DimensionBuilder zones(ContinuousSpace space, double size, double reach) {
    return setZones(space, size, reach);
  }

  private DimensionBuilder setZones(Field space, double size, double reach) {
    if (zones != null) {
      throw new IllegalArgumentException(Names.quote(name) + " has zones already");
    }
    zones =
        new ZoneSpec(
            (SpaceDef) Objects.requireNonNull(space, "space"), size, reach, Set.of(), null, null);
    return this;
  }

  @Override
  public DimensionBuilder keepers(Query kinds, double distance) {
    if (keepers != null) {
      throw new IllegalArgumentException(Names.quote(name) + " has keepers already");
    }
    keepers = new ZoneSpec.Keepers(Objects.requireNonNull(kinds, "kinds"), distance);
    return this;
  }

  @Override
  public DimensionBuilder onGenerate(GenerateHook hook) {
    if (onGenerate != null) {
      throw new IllegalArgumentException(Names.quote(name) + " has an onGenerate hook already");
    }
    onGenerate = present(hook);
    return this;
  }

  @Override
  public DimensionBuilder figure(String figureName, ToDoubleFunction<DimensionView> figure) {
    model.figures = model.figures.with(name, new Figure<>(figureName, figure));
    return this;
  }

  @Override
  public <T extends Record> DimensionBuilder onCreate(
      Class<T> type, BiConsumer<Dimension, T> hook) {
    declarations.addHook(onCreateWith, "onCreate", type, forAnyRecord(type, present(hook)));
    return this;
  }

  @Override
  public DimensionBuilder onCreate(Consumer<Dimension> hook) {
    return addNumbered(onCreate, "onCreate", hook);
  }

  @Override
  public DimensionBuilder onStart(Consumer<Dimension> hook) {
    return addNumbered(onStart, "onStart", hook);
  }

  @Override
  public DimensionBuilder onStop(Consumer<Dimension> hook) {
    return addNumbered(onStop, "onStop", hook);
  }

  @Override
  public DimensionBuilder onTick(Consumer<Dimension> hook) {
    return addNumbered(onTick, "onTick", hook);
  }

  @Override
  public DimensionBuilder onTick(String hookName, Consumer<Dimension> hook) {
    String full = "onTick " + Names.quote(Names.check("hook", hookName));
    if (onTick.stream().anyMatch(other -> other.name().equals(full))) {
      throw new IllegalArgumentException(Names.quote(name) + " has two hooks named " + full);
    }
    return add(onTick, new Hook<>(full, present(hook)));
  }

  @Override
  public DimensionBuilder oncePerTick(Consumer<Dimension> hook) {
    onTick(hook);
    return keepLastHookWhole();
  }

  @Override
  public DimensionBuilder oncePerTick(String hookName, Consumer<Dimension> hook) {
    onTick(hookName, hook);
    return keepLastHookWhole();
  }

  private DimensionBuilder keepLastHookWhole() {
    wholeHooks.add(onTick.get(onTick.size() - 1).name());
    return this;
  }

  @Override
  public <T extends Record> DimensionBuilder onMessage(
      Class<T> type, BiConsumer<Dimension, T> hook) {
    RequestHook.requirePlain(type, "give it a hook with onRequest");
    declarations.addHook(onMessage, "onMessage", type, forAnyRecord(type, present(hook)));
    return this;
  }

  @Override
  public <R extends @Nullable Object, T extends Record & Request<R>> DimensionBuilder onRequest(
      Class<T> type, BiFunction<Dimension, T, R> hook) {
    present(hook);
    RequestHook.Responder responder =
        (dimension, entity, request) -> hook.apply(dimension, type.cast(request));
    ValueCheck.requireResult(type, AnswerTypes.ofRequest(type));
    declarations.addHook(onMessage, "onRequest", type, new RequestHook(responder));
    return this;
  }

  @Override
  public <T extends Record> DimensionBuilder onTimer(Class<T> type, BiConsumer<Dimension, T> hook) {
    declarations.addHook(onTimer, "onTimer", type, forAnyRecord(type, present(hook)));
    return this;
  }

  @Override
  @SuppressWarnings("unchecked") // The outcome is that of a command with this answer.
  public <R extends @Nullable Object, C extends Command<R>> DimensionBuilder onOutcome(
      Class<C> type, OutcomeHook<C, Outcome<R>> hook) {
    present(hook);
    return addOutcomeHook(
        type,
        (dimension, command, outcome) ->
            hook.ended(dimension, type.cast(command), (Outcome<R>) outcome));
  }

  @Override
  public DimensionBuilder onOutcome(OutcomeHook<Command<?>, Outcome<?>> hook) {
    return addOutcomeHook(Command.class, present(hook));
  }

  private DimensionBuilder addOutcomeHook(Class<?> type, OutcomeHook<Command<?>, Outcome<?>> hook) {
    Declarations.addOnly(onOutcome, "onOutcome", type, hook);
    return this;
  }

  @Override
  @SuppressWarnings("unchecked") // The outcome is that of a job with this result.
  public <R extends @Nullable Object, J extends Job<R>> DimensionBuilder onJob(
      Class<J> type, OutcomeHook<J, Outcome<R>> hook) {
    present(hook);
    declarations.addValue("onJob", type);
    ValueCheck.requireResult(type, AnswerTypes.ofJob(type));
    Declarations.addOnly(
        onJob,
        "onJob",
        type,
        (dimension, job, outcome) -> hook.ended(dimension, type.cast(job), (Outcome<R>) outcome));
    return this;
  }

  @Override
  public DimensionBuilder admit(AdmissionHook hook) {
    return add(admit, present(hook));
  }

  @Override
  public DimensionBuilder onArrival(BiConsumer<Dimension, Entity> hook) {
    present(hook);
    return onArrival((dimension, entity, source) -> hook.accept(dimension, entity));
  }

  @Override
  public DimensionBuilder onArrival(ArrivalHook hook) {
    return add(onArrival, present(hook));
  }

  @Override
  public DimensionBuilder onReturn(ReturnHook hook) {
    return add(onReturn, present(hook));
  }

  TypeDef build() {
    if (zones == null && (keepers != null || onGenerate != null)) {
      throw new IllegalArgumentException(
          "%s has %s, and so needs zones(...)"
              .formatted(Names.quote(name), keepers != null ? "keepers" : "an onGenerate hook"));
    }
    if (zones != null && !layers.isEmpty()) {
      zones.requireRoomForLayers();
    }
    return new TypeDef(
        name,
        new KindDef(name, variables),
        List.copyOf(storages),
        List.copyOf(layers),
        zones == null
            ? null
            : new ZoneSpec(
                zones.space(),
                zones.size(),
                zones.reach(),
                Set.copyOf(wholeHooks),
                keepers,
                onGenerate),
        Map.copyOf(onCreateWith),
        List.copyOf(onCreate),
        List.copyOf(onStart),
        List.copyOf(onStop),
        List.copyOf(onTick),
        Map.copyOf(onMessage),
        Map.copyOf(onTimer),
        Map.copyOf(onOutcome),
        Map.copyOf(onJob),
        List.copyOf(admit),
        List.copyOf(onArrival),
        List.copyOf(onReturn));
  }

  private DimensionBuilder addNumbered(
      List<Hook<Consumer<Dimension>>> hooks, String occasion, Consumer<Dimension> hook) {
    String number = hooks.isEmpty() ? "" : " #" + (hooks.size() + 1);
    return add(hooks, new Hook<>(occasion + number, present(hook)));
  }

  private <T> DimensionBuilder add(List<T> hooks, T hook) {
    hooks.add(hook);
    return this;
  }

  private static <T> T present(T hook) {
    return Objects.requireNonNull(hook, "hook");
  }

  private static <T> BiConsumer<Dimension, Record> forAnyRecord(
      Class<T> type, BiConsumer<Dimension, T> hook) {
    return (dimension, value) -> hook.accept(dimension, type.cast(value));
  }
}
