package dev.orrery.cluster.internal.setup;

import dev.orrery.Kind;
import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.transport.MessageCodec;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.DimensionSpec;
import dev.orrery.internal.model.Hook;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.value.Codec;
import dev.orrery.internal.value.ValueHash;
import dev.orrery.persistence.internal.encode.ColumnType;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.settings.ParameterSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** All that must be alike on the nodes of a cluster, by name, so that a difference can be named. */
public final class NodeFingerprint {
  private static final int MAX_NAMED = 5;
  private static final int MAX_SHOWN = 300;

  private final Map<String, String> parts = new LinkedHashMap<>();
  private final Set<Class<?>> described = new HashSet<>();
  private final SortedSet<String> captured = new TreeSet<>();
  private final SortedMap<String, Class<?>> code = new TreeMap<>();

  /** The snapshot is the one to start from, if there is one. */
  public NodeFingerprint(ModelDef model, @Nullable Snapshot snapshot, ClusterSettings settings) {
    parts.put("the version of Orrery", version());
    parts.put("the build of Orrery", "one with protocol " + MessageCodec.PROTOCOL);
    parts.put("the model's version", Integer.toString(model.saves().versions().current()));
    parts.put("the list of kinds", Names.list(model.kinds().stream().map(Kind::name).toList()));
    for (int kind = 0; kind < model.kindCount(); kind++) {
      parts.put(
          "kind " + Names.quote(model.kind(kind).name()),
          fieldsOf(model.kind(kind)) + (model.isAddressable(kind) ? ", addressable" : ""));
    }
    parts.put("the shared values", fieldsOf(model.shared().values()));
    model
        .shared()
        .homes()
        .forEach(
            (storage, home) ->
                parts.put(
                    "shared storage " + Names.quote(storage.name()),
                    typeOf(storage.codec().stored()) + " at " + Names.quote(home)));
    parts.put("the objectives", Names.list(model.shared().objectives()));
    for (int ordinal = 0; ordinal < model.dimensions().size(); ordinal++) {
      DimensionSpec spec = model.dimensions().get(ordinal);
      parts.put(
          "dimension " + Names.quote(spec.name()),
          "number %s, of type %s, made with %s"
              .formatted(ordinal, Names.quote(spec.type().name()), shown(spec.creation())));
    }
    model.types().forEach(this::addType);
    new TreeMap<>(model.saves().records()).values().forEach(this::typeOf);
    Stream.concat(
            model.messageTypes().onEntityMessage().values().stream(),
            model.messageTypes().onEntityTimer().values().stream())
        .forEach(hook -> noteHook(hook.code()));
    captured.remove("");
    parts.put("what the hooks were made with", captured.toString());
    model.extensions().forEach(extension -> parts.putAll(extension.describe()));
    addSettings(model, settings);
    parts.put("the snapshot to start from", snapshot == null ? "none" : snapshot.stateHash());
    code.forEach((name, type) -> parts.put("the code of class " + name, checksumOf(type)));
  }

  /** Each name, and then what it is. */
  public List<String> lines() {
    return parts.entrySet().stream()
        .flatMap(part -> Stream.of(part.getKey(), part.getValue()))
        .toList();
  }

  /** How another node's lines differ from these, if they do. */
  public Optional<String> differenceFrom(List<String> lines) {
    Map<String, String> others = new LinkedHashMap<>();
    for (int i = 0; i + 1 < lines.size(); i += 2) {
      others.put(lines.get(i), lines.get(i + 1));
    }
    List<String> differences =
        Stream.concat(parts.keySet().stream(), others.keySet().stream())
            .distinct()
            .filter(name -> !Objects.equals(parts.get(name), others.get(name)))
            .map(
                name ->
                    "%s is %s here, and %s there"
                        .formatted(
                            name,
                            cut(parts.get(name), others.get(name)),
                            cut(others.get(name), parts.get(name))))
            .toList();
    if (differences.isEmpty()) {
      return Optional.empty();
    }
    int more = differences.size() - MAX_NAMED;
    return Optional.of(
        differences.stream().limit(MAX_NAMED).collect(Collectors.joining("; "))
            + (more > 0 ? "; and " + more + " more" : ""));
  }

  private void addType(TypeDef type) {
    String name = " of dimension type " + Names.quote(type.name());
    parts.put("the variables" + name, fieldsOf(type.variables()));
    parts.put(
        "the storages" + name,
        type.storages().stream()
            .map(storage -> storage.name() + ": " + typeOf(storage.codec().stored()))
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
    List<Hook<?>> inOrder =
        Stream.of(type.onCreate(), type.onStart(), type.onTick(), type.onStop())
            .<Hook<?>>flatMap(List::stream)
            .toList();
    List<Hook<?>> byClass =
        Stream.of(
                type.onCreateWith(),
                type.onMessage(),
                type.onTimer(),
                type.onOutcome(),
                type.onJob())
            .<Hook<?>>flatMap(hooks -> hooks.values().stream())
            .sorted(Comparator.comparing(Hook::name))
            .toList();
    List<String> names = new ArrayList<>();
    Stream.concat(inOrder.stream(), byClass.stream())
        .forEach(
            hook -> {
              names.add(hook.name());
              noteHook(hook.code());
            });
    Map.<String, List<?>>of(
            "admit", type.admit(), "onArrival", type.onArrival(), "onReturn", type.onReturn())
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            hooks ->
                hooks
                    .getValue()
                    .forEach(
                        hook -> {
                          names.add(hooks.getKey());
                          noteHook(hook);
                        }));
    parts.put("the hooks" + name, names.toString());
  }

  private void addSettings(ModelDef model, ClusterSettings cluster) {
    Settings settings = cluster.all;
    addSetting("seed", settings.seed());
    addSetting("tick-rate", settings.tickRate());
    addSetting("on-failure", settings.onFailure());
    addSetting(
        "jobs.due-after",
        settings.jobsDueAfter().isPresent() ? settings.jobsDueAfter().getAsLong() : "off");
    addSetting("jobs.queue-limit", settings.jobQueueLimit());
    addSetting("save.folder", cluster.folder.isPresent() ? "set" : "not set");
    addSetting("save.every-ticks", settings.saves().everyTicks());
    addSetting("save.every", settings.saves().every().map(Duration::toString).orElse("off"));
    addSetting("save.keep", settings.saves().keep());
    addSetting("save.keep-older", settings.saves().keepOlder());
    addSetting(
        "save.journal-limit",
        settings.saves().journalLimit().isPresent()
            ? settings.saves().journalLimit().getAsLong()
            : "off");
    addSetting("save.on-close", settings.saves().onClose());
    addSetting("save.journal", settings.saves().journal());
    addSetting("cluster.placement", cluster.placement);
    addSetting("cluster.lost-after", cluster.lostAfter);
    ParameterSettings.read(settings.config(), model)
        .asMap()
        .forEach((parameter, value) -> addSetting("parameters." + parameter.name(), value));
    if (!model.extensions().isEmpty()) {
      settings
          .config()
          .withOnlyPath("orrery.lua")
          .withoutPath("orrery.lua.workers")
          .entrySet()
          .stream()
          .sorted(Map.Entry.comparingByKey())
          .forEach(
              entry -> parts.put(entry.getKey(), PortableText.of(entry.getValue().unwrapped())));
    }
  }

  private void addSetting(String key, Object value) {
    parts.put("orrery." + key, PortableText.of(value));
  }

  private String fieldsOf(KindDef kind) {
    return kind.fieldDefs().stream().map(this::describe).toList().toString();
  }

  private String describe(FieldDef field) {
    Stream<@Nullable Codec<?>> codecs = Stream.empty();
    if (field instanceof FieldDef.OfValue<?> value) {
      codecs = Stream.of(value.codec());
    } else if (field instanceof FieldDef.OfList<?> list) {
      codecs = Stream.ofNullable(list.elements());
    } else if (field instanceof FieldDef.OfMap<?, ?> map) {
      codecs = Stream.of(map.keys(), map.values());
    }
    String held =
        codecs
            .filter(Objects::nonNull)
            .map(codec -> " " + typeOf(codec.stored()))
            .collect(Collectors.joining());
    Object initial = field.column().initial();
    return field.name()
        + ": "
        + ColumnType.of(field)
        + held
        + (initial == null ? "" : " = " + shown(initial));
  }

  /** A type's name. Records, enums and sealed interfaces get a part of their own too. */
  private String typeOf(Type type) {
    if (type instanceof ParameterizedType generic) {
      return typeOf(generic.getRawType())
          + Arrays.stream(generic.getActualTypeArguments()).map(this::typeOf).toList();
    }
    if (!(type instanceof Class<?> raw)) {
      return "?";
    }
    if (described.add(raw)) {
      if (raw.isRecord()) {
        noteCode(raw);
        parts.put(
            "record " + raw.getName(),
            Arrays.stream(raw.getRecordComponents())
                .map(part -> part.getName() + ": " + typeOf(part.getGenericType()))
                .toList()
                .toString());
      } else if (raw.isEnum()) {
        parts.put(
            "enum " + raw.getName(),
            Arrays.stream(raw.getEnumConstants())
                .map(constant -> ((Enum<?>) constant).name())
                .toList()
                .toString());
      } else if (raw.isSealed() && raw.isInterface()) {
        parts.put(
            "interface " + raw.getName(),
            Arrays.stream(raw.getPermittedSubclasses())
                .map(this::typeOf)
                .sorted()
                .toList()
                .toString());
      }
    }
    return raw.getSimpleName();
  }

  private void noteHook(Object hook) {
    noteCode(hook.getClass());
    captured.add(Captures.of(hook));
  }

  /** A lambda's code is in the class that declares it. */
  private void noteCode(Class<?> type) {
    Class<?> holder = type.isHidden() ? type.getNestHost() : type;
    if (holder.getClassLoader() != null) {
      code.put(holder.getName(), holder);
    }
  }

  private static String checksumOf(Class<?> type) {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      CRC32 crc = new CRC32();
      crc.update(in == null ? new byte[0] : in.readAllBytes());
      return "checksum " + Long.toHexString(crc.getValue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String version() {
    try (InputStream in =
        Objects.requireNonNull(NodeFingerprint.class.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The words for a record might hold an address, which no two JVMs share. */
  private static String shown(@Nullable Object value) {
    if (value == null) {
      return "nothing";
    }
    if (value instanceof Number || value instanceof Boolean || value instanceof String) {
      return PortableText.of(value);
    }
    Hasher hasher = new Hasher();
    new ValueHash(hasher).add(value);
    return value.getClass().getSimpleName() + " " + Long.toHexString(hasher.value());
  }

  /** A long text is shown from shortly before where it differs from the other. */
  private static String cut(@Nullable String text, @Nullable String other) {
    if (text == null) {
      return "missing";
    }
    int differsAt = other == null ? 0 : Arrays.mismatch(text.toCharArray(), other.toCharArray());
    int start = text.length() <= MAX_SHOWN ? 0 : Math.max(0, differsAt - MAX_SHOWN / 2);
    int end = Math.min(text.length(), start + MAX_SHOWN);
    return (start > 0 ? "..." : "")
        + text.substring(start, end)
        + (end < text.length() ? "..." : "");
  }
}
