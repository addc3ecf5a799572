package dev.orrery.cluster.internal.setup;

import dev.orrery.Kind;
import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.transport.MessageCodec;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.DimensionSpec;
import dev.orrery.internal.model.Hook;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.ReachableClasses;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.value.Schema;
import dev.orrery.internal.value.Schema.Category;
import dev.orrery.persistence.internal.encode.ColumnType;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.settings.ParameterSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Lists by name all that must be equal on the nodes of a cluster, so an error can say what is not.
 */
public final class NodeFingerprint {
  private static final int MAX_NAMED = 5;
  private static final int MAX_SHOWN = 300;

  private final Map<String, String> parts = new LinkedHashMap<>();

  private final SortedSet<String> captured = new TreeSet<>();
  private final SortedMap<String, Class<?>> code = new TreeMap<>();

  /** Describes a node that is to run the model, from the snapshot if there is one. */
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
                    storage.codec().stored().getSimpleName() + " at " + Names.quote(home)));
    parts.put("the objectives", Names.list(model.shared().objectives()));
    for (int ordinal = 0; ordinal < model.dimensions().size(); ordinal++) {
      DimensionSpec spec = model.dimensions().get(ordinal);
      parts.put(
          "dimension " + Names.quote(spec.name()),
          "number %s, of type %s, made with %s"
              .formatted(
                  ordinal,
                  Names.quote(spec.type().name()),
                  PortableText.ofStored(spec.creation())));
    }
    model.types().forEach(this::addType);
    new ReachableClasses(model).all().forEach(this::addClass);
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

  /** The fingerprint as a list in which each name is followed by its description. */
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

  private static String fieldsOf(KindDef kind) {
    return kind.fieldDefs().stream().map(NodeFingerprint::describe).toList().toString();
  }

  private static String describe(FieldDef field) {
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
    Schema schema = Schema.of(type);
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

  private void noteHook(Object hook) {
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
