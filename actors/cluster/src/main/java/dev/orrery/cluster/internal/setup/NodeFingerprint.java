package dev.orrery.cluster.internal.setup;

import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.protocol.Envelope;
import dev.orrery.internal.codec.MessageSerializer;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.ModelDescription;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.settings.ParameterSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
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

  /** Describes a node that is to run the model, from the snapshot if there is one. */
  public NodeFingerprint(ModelDef model, @Nullable Snapshot snapshot, ClusterSettings settings) {
    parts.put("the version of Orrery", version());
    parts.put(
        "the build of Orrery",
        "one with protocol " + MessageSerializer.fingerprintOf(Envelope.Shapes.class));
    ModelDescription description = new ModelDescription(model);
    parts.putAll(description.parts());
    addSettings(model, settings);
    parts.put("the snapshot to start from", snapshot == null ? "none" : snapshot.stateHash());
    description
        .code()
        .forEach((name, type) -> parts.put("the code of class " + name, checksumOf(type)));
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
              entry ->
                  parts.put(entry.getKey(), ModelDescription.textOf(entry.getValue().unwrapped())));
    }
  }

  private void addSetting(String key, Object value) {
    parts.put("orrery." + key, ModelDescription.textOf(value));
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
