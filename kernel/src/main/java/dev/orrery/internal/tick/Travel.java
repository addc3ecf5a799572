package dev.orrery.internal.tick;

import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.probe.Probe;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The teleports of one tick, as the boundary follows them. The travellers may be elsewhere. */
public interface Travel {
  /** Takes the reports of a round, one by one in the order of the ordinals. */
  void merge(Report report);

  /** The next round, or null once nobody is in between. */
  @Nullable Round next(Directory directory);

  TeleportCounts traffic();

  /** Tells what became of each batch. */
  void tell(Probe probe);

  /** Gives one event for each entity that left: by source, then by batch, then in its order. */
  void forEachEvent(Consumer<Record> action);
}
