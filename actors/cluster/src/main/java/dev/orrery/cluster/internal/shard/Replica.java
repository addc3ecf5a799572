package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shared.SharedStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A node's copy of what every dimension may read. It changes only between rounds. */
public final class Replica {
  public final Directory directory = new Directory();
  public final SharedStore shared;

  private final Map<Integer, Integer> nodeByOrdinal = new HashMap<>();
  private volatile List<Update.Member> nodes = List.of();

  Replica(ModelDef model) {
    shared = new SharedStore(model);
  }

  /** Those of the term, by number. Any thread may ask. */
  public List<Update.Member> nodes() {
    return nodes;
  }

  /** The number of the node that holds a dimension. */
  public int nodeOf(int ordinal) {
    return Objects.requireNonNull(nodeByOrdinal.get(ordinal));
  }

  void apply(Update update) {
    nodes = Objects.requireNonNullElse(update.nodes(), nodes);
    update.unlisted().forEach(name -> unlistUnless(name, -1));
    update
        .listed()
        .forEach(placed -> unlistUnless(placed.listing().name(), placed.listing().ordinal()));
    for (Update.Placed placed : update.listed()) {
      directory.put(placed.listing());
      nodeByOrdinal.put(placed.listing().ordinal(), placed.node());
    }
    if (update.shared() != null) {
      update.shared().applyTo(shared);
    }
  }

  private void unlistUnless(String name, int ordinal) {
    Directory.Listing known = directory.find(name);
    if (known != null && known.ordinal() != ordinal) {
      directory.remove(name);
      nodeByOrdinal.remove(known.ordinal());
    }
  }
}
