package dev.orrery.internal.model;

import dev.orrery.EndCause;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.Query;
import dev.orrery.SimulationException;
import dev.orrery.Storage;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.FieldDef.FieldQuery;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.ParameterDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.job.Extension;
import dev.orrery.internal.value.Codec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model as the kernel sees it. Kinds are numbered in the order of declaration. */
public final class ModelDef implements Model {
  private final List<KindDef> kinds;
  private final boolean[] addressable;
  private final Map<String, TypeDef> types;
  private final List<TypeDef.DimensionSpec> dimensions;
  private final SharedDef shared;
  private final MessageTypes messageTypes;
  private final SaveDef saves;
  private final List<Extension> extensions;
  private final List<SpaceDef> spaces;
  private final Figures figures;
  private final List<EndHook> endHooks;
  private final List<List<TypeDef.Hook<EntityHook<EndCause>>>> endHooksByKind = new ArrayList<>();
  private final Map<Query, int[]> matches = new ConcurrentHashMap<>();

  // A loop may name a kind or a parameter for each entity, so these find them by identity.
  private final @Nullable KindDef[] kindsByHash;
  private final int[] numbersByHash;
  private final @Nullable Object[] parametersByColumn;

  /**
   * What a model says about its saves.
   *
   * @param records its messages, timers, commands, jobs, events and creation values, by simple name
   */
  public record SaveDef(
      Versions versions, List<HostState> hostStates, Map<String, Class<?>> records) {}

  ModelDef(
      List<KindDef> kinds,
      Set<Kind> addressableKinds,
      Map<String, TypeDef> types,
      List<TypeDef.DimensionSpec> dimensions,
      SharedDef shared,
      MessageTypes messageTypes,
      SaveDef saves,
      List<Extension> extensions,
      List<EndHook> endHooks,
      Figures figures) {
    this.figures = figures;
    this.extensions = extensions;
    this.saves = saves;
    this.kinds = kinds;
    this.types = types;
    this.dimensions = dimensions;
    this.shared = shared;
    this.messageTypes = messageTypes;
    spaces = kinds.stream().flatMap(kind -> kind.spaces().stream()).distinct().toList();
    addressable = new boolean[kinds.size()];
    kindsByHash = new KindDef[Integer.highestOneBit(kinds.size() | 1) * 16];
    numbersByHash = new int[kindsByHash.length];
    for (int number = 0; number < kinds.size(); number++) {
      matches.put(kinds.get(number), new int[] {number});
      kindsByHash[slotOf(kinds.get(number))] = kinds.get(number);
      numbersByHash[slotOf(kinds.get(number))] = number;
    }
    Collection<ParameterDef<?>> parameters = shared.parameters().values();
    parametersByColumn =
        new Object[1 + parameters.stream().mapToInt(ModelDef::slotOf).max().orElse(0)];
    parameters.forEach(parameter -> parametersByColumn[slotOf(parameter)] = parameter);
    addressableKinds.forEach(kind -> addressable[numberOf(kind)] = true);
    figures.ofEntities().forEach(figure -> matching(figure.scope()));
    this.endHooks = endHooks;
    kinds.forEach(kind -> endHooksByKind.add(new ArrayList<>(0)));
    endHooks.forEach(this::addToItsKinds);
  }

  private void addToItsKinds(EndHook hook) {
    int[] numbers = matching(hook.kinds());
    if (numbers.length == 0) {
      throw new IllegalArgumentException("an onEntityEnd hook matches no kind of the model");
    }
    for (int kind : numbers) {
      String name = "onEntityEnd(" + kinds.get(kind).name() + ")";
      endHooksByKind.get(kind).add(new TypeDef.Hook<>(name, hook.code()));
    }
  }

  @Override
  public List<Kind> kinds() {
    return Collections.unmodifiableList(kinds);
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.copyOf(shared.parameters().values());
  }

  /** Throws unless each of the parameters is one of the model's. */
  public void requireOwn(Parameters values) {
    values.asMap().keySet().forEach(shared::require);
  }

  /** The value that a setting's text gives the parameter of that name. */
  public Parameters parseParameter(String name, String text) {
    return parse(shared.named(name), text);
  }

  private static <T> Parameters parse(ParameterDef<T> parameter, String text) {
    return Parameters.of(parameter, parameter.parse(text));
  }

  /** Each parameter, with the value that the function gives for it. */
  public Parameters parameterValues(Function<Parameter<?>, Object> valueOf) {
    Parameters all = Parameters.NONE;
    for (Parameter<?> parameter : parameters()) {
      all = with(all, (ParameterDef<?>) parameter, valueOf.apply(parameter));
    }
    return all;
  }

  private static <T> Parameters with(Parameters some, ParameterDef<T> parameter, Object value) {
    return some.with(parameter, parameter.type().cast(value));
  }

  public Figures figures() {
    return figures;
  }

  public int kindCount() {
    return kinds.size();
  }

  public KindDef kind(int number) {
    return kinds.get(number);
  }

  @SuppressWarnings("ReferenceEquality") // One that is only equal takes the slow way.
  public int numberOf(Kind kind) {
    return kind instanceof KindDef def && kindsByHash[slotOf(def)] == def
        ? numbersByHash[slotOf(def)]
        : matching(kind)[0];
  }

  /** Whether a parameter is the very one that the model was given. */
  @SuppressWarnings("ReferenceEquality") // That is the question.
  public boolean isOwn(ParameterDef<?> parameter) {
    int slot = slotOf(parameter);
    return slot < parametersByColumn.length && parametersByColumn[slot] == parameter;
  }

  private int slotOf(KindDef kind) {
    return kind.hashCode() & (kindsByHash.length - 1);
  }

  private static int slotOf(ParameterDef<?> parameter) {
    return parameter.field().column().index();
  }

  public List<EndHook> endHooks() {
    return endHooks;
  }

  /** The end hooks of the kind with a number, in order. The caller must not change them. */
  public List<TypeDef.Hook<EntityHook<EndCause>>> endHooksOf(int kind) {
    return endHooksByKind.get(kind);
  }

  /** The numbers of the kinds that have an end hook. */
  public List<Integer> kindsWithEndHooks() {
    return IntStream.range(0, kinds.size())
        .filter(kind -> !endHooksOf(kind).isEmpty())
        .boxed()
        .toList();
  }

  public boolean isAddressable(int kind) {
    return addressable[kind];
  }

  /** The dimensions that a new world has, in the order of their ordinals. */
  public List<TypeDef.DimensionSpec> dimensions() {
    return dimensions;
  }

  /** The type of dimension with that name, which must exist. */
  public TypeDef type(String name) {
    return Names.find("dimension type", name, types);
  }

  /** All types of dimension, by name. */
  public List<TypeDef> types() {
    return List.copyOf(new TreeMap<>(types).values());
  }

  public boolean hasType(String name) {
    return types.containsKey(name);
  }

  public List<SpaceDef> spaces() {
    return spaces;
  }

  public SaveDef saves() {
    return saves;
  }

  public List<Extension> extensions() {
    return extensions;
  }

  public SharedDef shared() {
    return shared;
  }

  public MessageTypes messageTypes() {
    return messageTypes;
  }

  public Collection<Class<?>> eventTypes() {
    return messageTypes.events();
  }

  public Set<String> outboxNames() {
    return shared.outboxes().keySet();
  }

  /** The backlog at which the outbox of that name is full. */
  public int outboxLimit(String name) {
    return shared.outbox(name).limit();
  }

  /** The version of the model that its saves carry. */
  public int version() {
    return saves.versions().current();
  }

  public List<Field> sharedValues() {
    return shared.values().fields();
  }

  /** The variables of the type of dimension with that name. */
  public List<Field> variablesOf(String type) {
    return type(type).variables().fields();
  }

  /** Whether each dimension of the type with that name has a storage of its own. */
  public boolean hasStorage(String type, Storage<?> storage) {
    return type(type).storages().contains(storage);
  }

  /** The layer of that name in a type of dimension, as a model's code names it. */
  public Layer layerOf(String type, String layer) {
    return type(type).layer(layer);
  }

  /** Whether the layers of some zones may leave memory. */
  public boolean hasKeepers() {
    return types.values().stream().anyMatch(TypeDef::hasKeepers);
  }

  /**
   * What a space's coordinate holds for an entity with no place. It is null for any other field.
   */
  public @Nullable Object unplacedValueOf(Field field) {
    return spaces.stream().anyMatch(space -> space.parts().contains(field))
        ? ((FieldDef) field).column().initial()
        : null;
  }

  /** The numbers of the kinds that a query picks, in order. The caller must not change them. */
  public int[] matching(Query query) {
    int[] known = matches.get(Objects.requireNonNull(query, "the kind or query is null"));
    return known != null ? known : matches.computeIfAbsent(query, this::match);
  }

  private int[] match(Query query) {
    if (query instanceof Kind kind) {
      boolean namesake = kinds.stream().anyMatch(own -> own.name().equals(kind.name()));
      throw new IllegalArgumentException(
          "kind "
              + Names.quote(kind.name())
              + (namesake
                  ? " differs from the model's kind of that name"
                  : " is not in the model; add it with Model.builder().kinds(...)"));
    }
    List<Field> wanted = ((FieldQuery) query).fields();
    for (Field field : wanted) {
      if (kinds.stream().noneMatch(kind -> kind.has(field))) {
        throw new IllegalArgumentException(
            "no kind in the model has the field " + Names.quote(field.name()));
      }
    }
    return IntStream.range(0, kinds.size())
        .filter(number -> wanted.stream().allMatch(kinds.get(number)::has))
        .toArray();
  }

  /** A host's own state, and the hooks by which it joins snapshots. */
  public record HostState(
      String name, Codec<?> codec, Supplier<?> capture, Consumer<Object> restore) {
    /** The stored form of each state as it is now, by name. */
    public static Map<String, Object> captureAll(List<HostState> states) {
      Map<String, Object> captured = new LinkedHashMap<>();
      for (HostState state : states) {
        captured.put(state.name, state.codec.store(state.capture.get(), state.name));
      }
      return captured;
    }

    /** Hands each state that was captured back to its host. */
    public static void restoreAll(List<HostState> states, Map<String, Object> captured) {
      for (HostState state : states) {
        Object stored = captured.get(state.name);
        try {
          if (stored != null) {
            state.restore.accept(state.codec.load(stored));
          }
        } catch (Throwable thrown) {
          throw new SimulationException(
              "the restore hook of host state " + Names.quote(state.name) + " failed: " + thrown,
              thrown);
        }
      }
    }
  }
}
