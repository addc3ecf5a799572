package dev.orrery.cluster.internal.setup;

import dev.orrery.internal.base.Names;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.FolderStore;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.settings.SettingsReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code orrery.cluster} settings, read and checked. */
public final class ClusterSettings {
  static final String PREFIX = "orrery.cluster.";

  private static final int MAX_NODES = 1000;
  private static final Duration MIN_LOST_AFTER = Duration.ofSeconds(2);

  public final Settings all;
  public final List<Endpoint> seeds;
  public final Endpoint address;

  /** The node's name, or empty to use its address. */
  public final String name;

  public final int nodes;
  public final List<PlacementRule> placement;
  public final Duration joinTimeout;
  public final Duration lostAfter;
  public final long snapshotOnClose;

  /** How long the ticks of a dimension with zones take before it spans nodes. Empty for never. */
  public final Optional<Duration> spanAbove;

  /** The shared folder of the saves. */
  public final Optional<Path> folder;

  final Endpoint bind;
  final Map<String, Object> tls;

  public ClusterSettings(Settings all) {
    this.all = all;
    SettingsReader reader = new SettingsReader(all.config());
    seeds =
        reader.words(PREFIX + "seeds").stream()
            .map(seed -> Endpoint.parse(PREFIX + "seeds", seed))
            .distinct()
            .toList();
    address = Endpoint.parse(PREFIX + "address", reader.text(PREFIX + "address"));
    String listensOn = reader.text(PREFIX + "bind");
    bind = listensOn.isEmpty() ? address : Endpoint.parse(PREFIX + "bind", listensOn);
    name = reader.text(PREFIX + "name");
    nodes =
        reader.is(PREFIX + "nodes", "auto")
            ? seeds.size()
            : (int) reader.whole(PREFIX + "nodes", 1, MAX_NODES);
    placement =
        reader.words(PREFIX + "placement").stream()
            .map(rule -> PlacementRule.parse(PREFIX + "placement", rule))
            .toList();
    joinTimeout = reader.duration(PREFIX + "join-timeout");
    lostAfter = reader.duration(PREFIX + "lost-after");
    snapshotOnClose = reader.bytes(PREFIX + "snapshot-on-close");
    spanAbove = spanAbove(reader, PREFIX + "span-above");
    tls = Tls.forPekko(reader, all.config());
    folder = all.saves().store().map(ClusterSettings::folderOf);
    if (lostAfter.compareTo(MIN_LOST_AFTER) < 0) {
      throw new IllegalArgumentException(PREFIX + "lost-after must be at least 2s");
    }
    if (seeds.stream().anyMatch(seed -> seed.port() == 0)) {
      throw new IllegalArgumentException("each of " + PREFIX + "seeds needs a port that is not 0");
    }
    if (!reader.flag(PREFIX + "insecure") && tls.isEmpty()) {
      requireLoopback();
    }
  }

  public boolean isJournaled() {
    return all.saves().journal() != SaveSettings.Journal.OFF;
  }

  public boolean hasTls() {
    return !tls.isEmpty();
  }

  private void requireLoopback() {
    Optional<Endpoint> outside =
        Stream.concat(Stream.of(address, bind), seeds.stream())
            .filter(endpoint -> !endpoint.isLoopback())
            .findFirst();
    if (outside.isPresent()) {
      throw new IllegalArgumentException(
          ("%s is not a loopback address, so the cluster needs mutual TLS: set %stls.key-store and"
               + " trust-store. On a network that you trust, you may set %sinsecure = on instead")
              .formatted(outside.get(), PREFIX, PREFIX));
    }
  }

  private static Optional<Duration> spanAbove(SettingsReader reader, String key) {
    if (reader.is(key, "off")) {
      return Optional.empty();
    }
    return Optional.of(reader.is(key, "always") ? Duration.ZERO : reader.duration(key));
  }

  private static Path folderOf(SaveStore store) {
    if (store instanceof FolderStore own) {
      return own.path();
    }
    throw new IllegalArgumentException(
        "a cluster saves to a folder that all its nodes share (orrery.save.folder), not to "
            + store);
  }

  /** Puts a dimension on a node. A name that ends in {@code *} matches all with that prefix. */
  public record PlacementRule(String dimensions, String node) {
    static PlacementRule parse(String key, String text) {
      int sign = text.lastIndexOf('=');
      if (sign < 1 || sign == text.length() - 1) {
        throw new IllegalArgumentException(
            "%s takes entries such as \"nether=second-node\", not %s"
                .formatted(key, Names.quote(text)));
      }
      return new PlacementRule(text.substring(0, sign).strip(), text.substring(sign + 1).strip());
    }

    public boolean matches(String dimension) {
      return dimensions.endsWith("*")
          ? dimension.startsWith(dimensions.substring(0, dimensions.length() - 1))
          : dimension.equals(dimensions);
    }

    @Override
    public String toString() {
      return dimensions + "=" + node;
    }
  }
}
