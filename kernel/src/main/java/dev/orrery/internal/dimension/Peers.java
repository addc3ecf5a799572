package dev.orrery.internal.dimension;

import dev.orrery.internal.zone.CellCopy;
import dev.orrery.internal.zone.Exchange;
import dev.orrery.internal.zone.Partition;
import dev.orrery.internal.zone.ZoneChanges;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that one dimension spans, as one of them reaches the others. Rank 0 is its <i>home</i>,
 * the node whose shard holds it, and the others are its <i>helpers</i>. One node's messages to
 * another come in order. A wait throws if the cluster gives up what it was doing.
 */
public interface Peers {

  /** By rank. */
  List<String> names();

  int rank();

  /** Sends a message to the nodes with some ranks. It is encoded before this returns. */
  void send(List<Integer> to, Message message);

  /** Waits for the next message from a node. */
  Message receive(int from);

  /**
   * Runs a helper's part of a tick, once this node has the shared state that the tick begins with.
   */
  void inTick(long tick, Runnable work);

  /** Takes no more messages. */
  void close();

  /** Finds helpers for the dimensions of a shard. */
  interface Source {
    /** How long a dimension's ticks must take for it to span nodes. With 0 it always tries. */
    Duration threshold();

    /** At most that many nodes with room for a copy, this one included, or null for no other. */
    @Nullable Peers open(LongSupplier bytes, int mostNodes);
  }

  /** What the nodes send to each other. */
  sealed interface Message {}

  /** From the home, first of all: a frozen copy of the dimension, and who runs which zones. */
  record Start(DimensionState state, Partition.Plan plan) implements Message {}

  /** From the home: run the tick hooks. */
  record Tick(long tick) implements Message {}

  /** From the home: answer with the {@link Cells} of your band. */
  record Gather() implements Message {}

  /** From the home: drop your copy. */
  record End() implements Message {}

  /** What a node's zones of one colour have done, each in turn. */
  record Results(List<ZoneChanges> changes, List<ZoneOutput> outputs) implements Message {}

  /** Stands for {@link Results} where only the home can run the colour. */
  record Declined(Exchange.Obstacle obstacle) implements Message {}

  /** Cells that the other node lacks. */
  record Cells(CellCopy copy) implements Message {}
}
