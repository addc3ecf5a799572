package dev.orrery.internal.model;

import dev.orrery.Command;
import dev.orrery.DimensionBuilder;
import dev.orrery.DimensionView;
import dev.orrery.EndCause;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Query;
import dev.orrery.Request;
import dev.orrery.Storage;
import dev.orrery.Upgrade;
import dev.orrery.ValueType;
import dev.orrery.WorldView;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.ParameterDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.job.Extension;
import dev.orrery.internal.value.Codec;
import dev.orrery.internal.value.ValueCheck;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Checks each part of a model as it is added. */
public final class ModelBuilder implements Model.Builder {
  private final Declarations declarations = new Declarations();
  private final Map<String, KindDef> kinds = new LinkedHashMap<>();
  private final Map<String, TypeDef> types = new LinkedHashMap<>();
  private final Map<String, TypeDef.DimensionSpec> dimensions = new LinkedHashMap<>();
  private final Set<Kind> addressable = new LinkedHashSet<>();
  private final Map<Class<?>, TypeDef.Hook<Model.EntityHook<Record>>> onEntityTimer =
      new HashMap<>();
  private final Map<Class<?>, TypeDef.Hook<Model.EntityHook<Record>>> onEntityMessage =
      new HashMap<>();
  private final List<EndHook> endHooks = new ArrayList<>();
  private final Set<Field> shared = new LinkedHashSet<>();
  private final Map<StorageDef<?>, String> homes = new LinkedHashMap<>();
  private final Set<String> objectives = new LinkedHashSet<>();
  private final Set<Class<?>> commands = new HashSet<>();
  private final Set<Class<?>> events = new HashSet<>();
  private final Map<String, OutboxDef> outboxes = new LinkedHashMap<>();
  private final List<Versions.Step> versions = new ArrayList<>();
  private final Map<String, ModelDef.HostState> hostStates = new LinkedHashMap<>();
  private final Set<Extension> extensions = new LinkedHashSet<>();
  private final Map<String, ParameterDef<?>> parameters = new LinkedHashMap<>();
  Figures figures = Figures.NONE;

  /** The model that a type of dimension is being described for. */
  public static ModelBuilder of(DimensionBuilder type) {
    return ((TypeBuilder) type).model;
  }

  /** The name of a type of dimension that is being described. */
  public static String nameOf(DimensionBuilder type) {
    return ((TypeBuilder) type).name;
  }

  /** Has each world of the model open an extension, once however often it is added. */
  public void extend(Extension extension) {
    extensions.add(Objects.requireNonNull(extension, "extension"));
  }

  /** The extension of that class, if one has been added. */
  public <E extends Extension> Optional<E> extension(Class<E> type) {
    return extensions.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  /** The kind of that name, if one has been added. */
  public @Nullable Kind kind(String name) {
    return kinds.get(name);
  }

  @Override
  public Model.Builder kinds(Kind... added) {
    for (Kind kind : added) {
      requireNew(kinds, "kind", kind.name());
      declarations.addKind((KindDef) kind);
      kinds.put(kind.name(), (KindDef) kind);
    }
    return this;
  }

  @Override
  public Model.Builder dimension(String name, Consumer<DimensionBuilder> description) {
    requireNew(dimensions, "dimension", name);
    return dimensionType(name, description).dimension(name, name);
  }

  @Override
  public Model.Builder dimension(String name, String type) {
    return found(name, type, null);
  }

  @Override
  public Model.Builder dimension(String name, String type, Record creation) {
    return found(name, type, Objects.requireNonNull(creation, "creation"));
  }

  private Model.Builder found(String name, String type, @Nullable Record creation) {
    requireNew(dimensions, "dimension", name);
    TypeDef known = types.get(type);
    if (known == null) {
      throw new IllegalArgumentException(
          "there is no dimension type %s yet; there are %s"
              .formatted(Names.quote(type), Names.list(types.keySet())));
    }
    if (dimensions.size() == Ids.ORDINALS) {
      throw new IllegalArgumentException("a world has at most " + Ids.ORDINALS + " dimensions");
    }
    dimensions.put(name, new TypeDef.DimensionSpec(name, known, creation));
    return this;
  }

  @Override
  public Model.Builder dimensionType(String name, Consumer<DimensionBuilder> description) {
    requireNew(types, "dimension type", name);
    TypeBuilder type = new TypeBuilder(this, name, declarations);
    description.accept(type);
    types.put(name, type.build());
    return this;
  }

  @Override
  public <T extends Record> Model.Builder onEntityTimer(Class<T> type, Model.EntityHook<T> hook) {
    declarations.addHook(onEntityTimer, "onEntityTimer", type, forAnyRecord(type, hook));
    return this;
  }

  @Override
  public Model.Builder onEntityEnd(Query of, Model.EntityHook<EndCause> hook) {
    endHooks.add(
        new EndHook(Objects.requireNonNull(of, "kinds"), Objects.requireNonNull(hook, "hook")));
    return this;
  }

  @Override
  public Model.Builder addressable(Kind... added) {
    addressable.addAll(List.of(added));
    return this;
  }

  @Override
  public <T extends Record> Model.Builder onEntityMessage(Class<T> type, Model.EntityHook<T> hook) {
    RequestHook.requirePlain(type, "give it a hook with onEntityRequest");
    declarations.addHook(onEntityMessage, "onEntityMessage", type, forAnyRecord(type, hook));
    return this;
  }

  @Override
  public <R extends @Nullable Object, T extends Record & Request<R>> Model.Builder onEntityRequest(
      Class<T> type, Model.EntityRequestHook<T, R> hook) {
    Objects.requireNonNull(hook, "hook");
    RequestHook.Responder responder =
        (dimension, entity, request) ->
            hook.answer(dimension, Objects.requireNonNull(entity), type.cast(request));
    ValueCheck.requireResult(type, AnswerTypes.ofRequest(type));
    declarations.addHook(onEntityMessage, "onEntityRequest", type, new RequestHook(responder));
    return this;
  }

  @Override
  public Model.Builder refusals(Class<?>... added) {
    Arrays.stream(added).forEach(type -> declarations.addValue("refusals", type));
    return this;
  }

  @Override
  public Model.Builder shared(Field... fields) {
    for (Field field : fields) {
      if (FieldDef.plain(field).holdsRefs()) {
        throw new IllegalArgumentException(
            "shared value %s cannot hold references, which mean nothing outside their dimension; hold ids"
                .formatted(Names.quote(field.name())));
      }
    }
    declarations.addFields(List.of(fields));
    shared.addAll(List.of(fields));
    return this;
  }

  @Override
  public Model.Builder parameters(Parameter<?>... added) {
    for (Parameter<?> parameter : added) {
      ParameterDef<?> def = (ParameterDef<?>) parameter;
      Declarations.addOnce(parameters, "parameters", def.name(), def);
      for (String other : parameters.keySet()) {
        if (other.startsWith(def.name() + ".") || def.name().startsWith(other + ".")) {
          throw new IllegalArgumentException(
              "settings could not hold both parameter %s and %s; rename one"
                  .formatted(Names.quote(other), Names.quote(def.name())));
        }
      }
      declarations.addFields(List.of(def.field()));
      shared.add(def.field());
    }
    return this;
  }

  @Override
  public Model.Builder figure(String name, ToDoubleFunction<WorldView> figure) {
    figures = figures.with(new Figures.Figure<>(name, figure));
    return this;
  }

  @Override
  public Model.Builder figure(
      String name, Query of, ToDoubleBiFunction<DimensionView, Entity> figure) {
    Objects.requireNonNull(figure, "figure");
    figures =
        figures.with(
            Objects.requireNonNull(of, "query"),
            new Figures.Figure<>(
                name, each -> figure.applyAsDouble(each.dimension(), each.entity())));
    return this;
  }

  @Override
  public Model.Builder sharedStorage(Storage<?> storage) {
    return share(storage, Names.WORLD);
  }

  @Override
  public Model.Builder sharedStorage(Storage<?> storage, String home) {
    return share(storage, Names.check("dimension", home));
  }

  private Model.Builder share(Storage<?> storage, String home) {
    if (!homes.computeIfAbsent(declarations.addStorage(storage), unused -> home).equals(home)) {
      throw new IllegalArgumentException(
          "storage " + Names.quote(storage.name()) + " has two homes");
    }
    return this;
  }

  @Override
  public Model.Builder objectives(String... names) {
    Arrays.stream(names).map(name -> Names.check("objective", name)).forEach(objectives::add);
    return this;
  }

  @Override
  public Model.Builder commands(Class<?>... added) {
    for (Class<?> type : added) {
      CommandTypes.check(type);
      declarations.addName(type);
      commands.add(type);
    }
    return this;
  }

  @Override
  public Model.Builder events(Class<?>... added) {
    for (Class<?> type : added) {
      declarations.addValue("events", type);
      events.add(type);
    }
    return this;
  }

  @Override
  public Model.Builder outbox(String name, Class<?>... kept) {
    return outbox(name, OutboxDef.DEFAULT_LIMIT, kept);
  }

  @Override
  public Model.Builder outbox(String name, int limit, Class<?>... kept) {
    requireNew(outboxes, "outbox", name);
    OutboxDef outbox = new OutboxDef(name, limit, List.of(kept));
    events(kept);
    outboxes.put(name, outbox);
    return this;
  }

  @Override
  public Model.Builder version(int version, Consumer<Upgrade> changes) {
    int current = new Versions(versions).current();
    if (version <= current) {
      throw new IllegalArgumentException(
          "the model is at version "
              + current
              + ", so the next must be higher, and not "
              + version);
    }
    UpgradeBuilder upgrade = new UpgradeBuilder();
    changes.accept(upgrade);
    versions.add(upgrade.build(version));
    return this;
  }

  @Override
  public <T> Model.Builder hostState(
      String name, ValueType<T> type, Supplier<T> capture, Consumer<T> restore) {
    requireNew(hostStates, "host state", name);
    Codec<T> codec = (Codec<T>) Objects.requireNonNull(type, "type");
    Objects.requireNonNull(restore, "restore");
    hostStates.put(
        name,
        new ModelDef.HostState(
            name,
            codec,
            Objects.requireNonNull(capture, "capture"),
            state -> restore.accept(codec.type().cast(state))));
    return this;
  }

  @Override
  public Model build() {
    types.values().forEach(this::checkAgainstTheWhole);
    for (String home : homes.values()) {
      if (!home.equals(Names.WORLD) && !dimensions.containsKey(home)) {
        throw Names.unknown("home dimension", home, dimensions.keySet());
      }
    }
    Set<Class<?>> messages = new HashSet<>();
    types.values().forEach(type -> messages.addAll(type.onMessage().keySet()));
    SharedDef sharedDef =
        new SharedDef(
            new KindDef("shared", List.copyOf(shared)),
            new LinkedHashMap<>(homes),
            List.copyOf(objectives),
            new LinkedHashMap<>(parameters),
            new LinkedHashMap<>(outboxes));
    Map<String, Class<?>> records = declarations.records();
    Map<String, TypeDef> whole = new LinkedHashMap<>(types);
    whole.replaceAll((name, type) -> type.with(declarations.variablesOfSpaces()));
    ModelDef model =
        new ModelDef(
            List.copyOf(kinds.values()),
            addressable,
            whole,
            dimensions.values().stream()
                .map(
                    each ->
                        new TypeDef.DimensionSpec(
                            each.name(),
                            Objects.requireNonNull(whole.get(each.type().name())),
                            each.creation()))
                .toList(),
            sharedDef,
            new MessageTypes(
                Map.copyOf(onEntityTimer),
                Map.copyOf(onEntityMessage),
                messages,
                Set.copyOf(events),
                new CommandTypes(Set.copyOf(commands), sharedDef, records)),
            new ModelDef.SaveDef(
                new Versions(List.copyOf(versions)), List.copyOf(hostStates.values()), records),
            List.copyOf(extensions),
            List.copyOf(endHooks),
            figures);
    model.types().forEach(type -> requireKeepers(type, model));
    UpgradeCheck.require(model);
    return model;
  }

  private static void requireKeepers(TypeDef type, ModelDef model) {
    ZoneSpec.Keepers keepers = type.zones() == null ? null : type.zones().keepers();
    if (keepers != null && model.matching(keepers.kinds()).length == 0) {
      throw new IllegalArgumentException(
          "the keepers of %s match no kind of the model".formatted(Names.quote(type.name())));
    }
  }

  private void checkAgainstTheWhole(TypeDef type) {
    ZoneSpec zones = type.zones();
    if (zones != null && kinds.values().stream().noneMatch(kind -> kind.has(zones.space()))) {
      throw new IllegalArgumentException(
          "%s has zones of space %s, which no kind is in; list the space among a kind's fields"
              .formatted(Names.quote(type.name()), Names.quote(zones.space().name())));
    }
    for (StorageDef<?> storage : type.storages()) {
      if (homes.containsKey(storage)) {
        throw new IllegalArgumentException(
            "storage %s cannot be both shared and the own of %s"
                .formatted(Names.quote(storage.name()), Names.quote(type.name())));
      }
    }
    type.onOutcome()
        .forEach(
            (command, hook) -> {
              if (command != Command.class && !commands.contains(command)) {
                throw new IllegalArgumentException(
                    hook.name()
                        + " is for a command that is not in the model; add it with commands(...)");
              }
            });
  }

  private static <T> Model.EntityHook<Record> forAnyRecord(
      Class<T> type, Model.EntityHook<T> hook) {
    Objects.requireNonNull(hook, "hook");
    return (dimension, entity, value) -> hook.run(dimension, entity, type.cast(value));
  }

  private static void requireNew(Map<String, ?> known, String what, String name) {
    if (known.containsKey(Names.check(what, name))) {
      throw new IllegalArgumentException(
          "the model already has "
              + (what.equals("outbox") ? "an " : "a ")
              + what
              + " named "
              + Names.quote(name));
    }
  }
}
