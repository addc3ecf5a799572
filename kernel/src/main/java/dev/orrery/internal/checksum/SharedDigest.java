package dev.orrery.internal.checksum;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.digest.ContentsDigest;
import dev.orrery.internal.digest.DeclaredNames;
import dev.orrery.internal.digest.ValueDigest;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.page.ChangedRows;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.state.ChecksumContext;
import dev.orrery.internal.tick.OutputRouter;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The hash of all live state that belongs to no dimension, and of the commands that wait. */
final class SharedDigest {

  private final SharedStore shared;
  private final OutputRouter router;
  private final ValueDigest values;
  private final ContentsDigest contents;

  /** The checksums of the objectives, the teams and their members. */
  private final List<LongSupplier> scoreboard;

  private final LongSupplier added;

  /** Only the newest digest of the state has its changes noted. */
  private final @Nullable ChangedRows noted;

  private int commandsRead;
  private Output.@Nullable CommandCall lastCommand;
  private long orders;

  SharedDigest(SharedStore shared, OutputRouter router, ValueDigest values) {
    this.shared = shared;
    this.router = router;
    this.values = values;
    contents = new ContentsDigest(shared.contents, DeclaredNames.SHARED, values);
    ChecksumContext context = ContentsDigest.contextFor(DeclaredNames.SHARED, values, () -> {});
    scoreboard = shared.scoreboard.parts.stream().map(part -> part.checksum(context)).toList();
    added = shared.parts.checksumOfAdded(context);
    noted = notedChanges();
  }

  /** False once another digest has been made for the same state. */
  boolean isNewest() {
    return noted == notedChanges();
  }

  private @Nullable ChangedRows notedChanges() {
    return shared.scoreboard.teamByHolder.rows().changesFor(ChangedRows.Reader.CHECKSUM);
  }

  /** The order of the terms is a part of the journal's format. */
  long value() {
    Hasher hasher = new Hasher().add(contents.value());
    scoreboard.forEach(part -> hasher.add(part.getAsLong()));
    hasher.add(ofCommands());
    for (SharedStore.Counter counter : SharedStore.Counter.values()) {
      hasher.add(shared.peek(counter));
    }
    // A ticket is a hash of all of a tree's fields, which a new field changes. What a tree holds
    // counts wherever it is kept.
    return hasher.add(shared.treesOut.size()).value() + added.getAsLong();
  }

  /**
   * Commands are added at the end and taken all at once, so the last one read vouches for the rest.
   */
  @SuppressWarnings("ReferenceEquality") // An equal one may be of a later tick.
  private long ofCommands() {
    List<Output.CommandCall> waiting = router.waitingOrders();
    if (commandsRead > waiting.size()
        || (commandsRead > 0 && waiting.get(commandsRead - 1) != lastCommand)) {
      commandsRead = 0;
      orders = 0;
    }
    for (; commandsRead < waiting.size(); commandsRead++) {
      Output.CommandCall order = waiting.get(commandsRead);
      long command = values.of(order.command());
      orders = Hasher.after(orders).add(order.from()).add(order.awaited()).add(command).value();
      lastCommand = order;
    }
    return orders;
  }
}
