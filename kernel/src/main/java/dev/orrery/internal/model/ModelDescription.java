package dev.orrery.internal.model;

import dev.orrery.Kind;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.ColumnType;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.value.ValueSchema;
import dev.orrery.internal.value.ValueSchema.Category;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a model part by part, so that two JVMs can tell whether theirs differ, and where. */
public final class ModelDescription {

  private final Map<String, String> parts = new LinkedHashMap<>();
  private final SortedSet<String> captured = new TreeSet<>();
  private final SortedMap<String, Class<?>> code = new TreeMap<>();

  public ModelDescription(ModelDef model) {
    parts.put("the model's version", Integer.toString(model.version()));
    parts.put("the list of kinds", Names.list(model.kinds().stream().map(Kind::name).toList()));
    for (int kind = 0; kind < model.kindCount(); kind++) {
      parts.put(
          "kind " + Names.quote(model.kind(kind).name()),
          fieldsOf(model.kind(kind))
              + (model.isAddressable(kind) ? ", addressable" : "")
              + ", onEntityEnd".repeat(model.endHooksOf(kind).size()));
    }
    parts.put("the shared values", fieldsOf(model.shared().values()));
    model
        .shared()
        .homes()
        .forEach(
            (storage, home) ->
                parts.put(
                    "shared storage " + Names.quote(storage.name()),
                    storage.codec().stored().getSimpleName() + " at " + Names.quote(home)));
    for (OutboxDef outbox : model.shared().outboxes().values()) {
      parts.put("outbox " + Names.quote(outbox.name()), outbox.describe());
    }
    parts.put("the objectives", Names.list(model.shared().objectives()));
    for (int ordinal = 0; ordinal < model.dimensions().size(); ordinal++) {
      TypeDef.DimensionSpec spec = model.dimensions().get(ordinal);
      parts.put(
          "dimension " + Names.quote(spec.name()),
          "number %s, of type %s, made with %s"
              .formatted(
                  ordinal,
                  Names.quote(spec.type().name()),
                  PortableText.ofStored(spec.creation())));
    }
    model.types().forEach(type -> addType(type, model));
    new ReachableClasses(model).all().forEach(this::addClass);
    Stream.concat(
            model.messageTypes().onEntityMessage().values().stream(),
            model.messageTypes().onEntityTimer().values().stream())
        .forEach(hook -> noteHook(hook.code()));
    model.endHooks().forEach(hook -> noteHook(hook.code()));
    captured.remove("");
    parts.put("what the hooks were made with", captured.toString());
    model.extensions().forEach(extension -> parts.putAll(extension.describe()));
  }

  /** An object's text, with digits for a real number that are equal on every JDK. */
  public static String textOf(@Nullable Object value) {
    return PortableText.of(value);
  }

  /** The description of each part, by a name such as {@code kind "walker"}. */
  public Map<String, String> parts() {
    return parts;
  }

  /** The classes that hold the code of the model's hooks and records, sorted by name. */
  public Map<String, Class<?>> code() {
    return code;
  }

  private void addType(TypeDef type, ModelDef model) {
    String name = " of dimension type " + Names.quote(type.name());
    parts.put("the variables" + name, fieldsOf(type.variables()));
    parts.put(
        "the storages" + name,
        type.storages().stream()
            .map(storage -> storage.name() + ": " + storage.codec().stored().getSimpleName())
            .toList()
            .toString());
    parts.put(
        "the layers" + name,
        type.layers().stream()
            .map(
                layer ->
                    "%s: %s in %s = %s"
                        .formatted(
                            layer.name(),
                            layer.type(),
                            layer.bounds(),
                            PortableText.of(layer.blank())))
            .toList()
            .toString());
    ZoneSpec zones = type.zones();
    if (zones != null) {
      parts.put(
          "the zones" + name,
          "size %s and reach %s in %s, but not for %s"
              .formatted(
                  ZoneSpec.text(zones.size()),
                  ZoneSpec.text(zones.reach()),
                  Names.quote(zones.space().name()),
                  new TreeSet<>(zones.wholeHooks())));
    }
    if (zones != null && zones.keepers() != null) {
      parts.put(
          "the keepers" + name,
          "%s within %s, %s onGenerate"
              .formatted(
                  Arrays.stream(model.matching(zones.keepers().kinds()))
                      .mapToObj(kind -> model.kind(kind).name())
                      .toList(),
                  ZoneSpec.text(zones.keepers().distance()),
                  zones.onGenerate() == null ? "without" : "with"));
    }
    List<TypeDef.Hook<?>> inOrder =
        Stream.of(type.onCreate(), type.onStart(), type.onTick(), type.onStop())
            .<TypeDef.Hook<?>>flatMap(List::stream)
            .toList();
    List<TypeDef.Hook<?>> byClass =
        Stream.of(
                type.onCreateWith(),
                type.onMessage(),
                type.onTimer(),
                type.onOutcome(),
                type.onJob())
            .<TypeDef.Hook<?>>flatMap(hooks -> hooks.values().stream())
            .sorted(Comparator.comparing(TypeDef.Hook::name))
            .toList();
    List<String> names = new ArrayList<>();
    Stream.concat(inOrder.stream(), byClass.stream())
        .forEach(
            hook -> {
              names.add(hook.name());
              noteHook(hook.code());
            });
    addHooks(names, "admit", type.admit());
    addHooks(names, "onArrival", type.onArrival());
    addHooks(names, "onReturn", type.onReturn());
    parts.put("the hooks" + name, names.toString());
  }

  private void addHooks(List<String> names, String name, List<?> hooks) {
    for (Object hook : hooks) {
      names.add(name);
      noteHook(hook);
    }
  }

  private String fieldsOf(KindDef kind) {
    return kind.fieldDefs().stream().map(this::describe).toList().toString();
  }

  private String describe(FieldDef field) {
    Object initial = field.column().initial();
    return field.name()
        + ": "
        + ColumnType.of(field)
        + ReachableClasses.storedIn(field).stream()
            .map(type -> " " + type.getSimpleName())
            .collect(Collectors.joining())
        + (initial == null ? "" : " = " + PortableText.ofStored(initial));
  }

  private void addClass(Class<?> type) {
    ValueSchema schema = ValueSchema.of(type);
    switch (Category.ofClass(type)) {
      case RECORD -> {
        noteCode(type);
        List<String> names = schema.componentNames();
        addList(
            "record " + type.getName(),
            IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + ": " + PortableText.ofType(schema.componentType(i))));
      }
      case ENUM -> addList("enum " + type.getName(), schema.constants().stream().map(Enum::name));
      case UNION ->
          addList(
              "interface " + type.getName(),
              schema.referencedTypes().stream().map(PortableText::ofType).sorted());
      default -> {}
    }
  }

  private void addList(String name, Stream<String> items) {
    parts.put(name, items.toList().toString());
  }

  private void noteHook(Object given) {
    Object hook = given instanceof RequestHook request ? request.responder() : given;
    noteCode(hook.getClass());
    captured.add(PortableText.ofCaptures(hook));
  }

  /** A lambda's code is in the class that declares it. */
  private void noteCode(Class<?> type) {
    Class<?> holder = type.isHidden() ? type.getNestHost() : type;
    if (holder.getClassLoader() != null) {
      code.put(holder.getName(), holder);
    }
  }
}
