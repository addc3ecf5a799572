package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.transaction.CopyScope;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.persistence.internal.save.LoadedSave;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Brings dimensions to a node, and hands them to others. */
record Moves(Ground ground, Optional<SaveStore> store) {
  void take(Delivery call, ToShard.Move move) {
    if (move instanceof ToShard.Release release) {
      call.replyAfter(release(release));
    } else if (move instanceof ToShard.Load load) {
      call.replyWith(() -> load(load));
    } else if (move instanceof ToShard.Adopt adopt) {
      adopt.images().forEach(this::adopt);
      call.reply(Reply.DONE);
    } else {
      for (int ordinal : ((ToShard.Found) move).ordinals()) {
        ground.add(
            DimensionState.founded(ground.model.dimensions().get(ordinal), ordinal, ground.model));
      }
      call.reply(Reply.DONE);
    }
  }

  private Reply load(ToShard.Load load) {
    Set<Integer> wanted = Arrays.stream(load.ordinals()).boxed().collect(Collectors.toSet());
    LoadedSave restored =
        LoadedSave.load(
            new Catalog(store.orElseThrow()), load.save(), ground.model, wanted::contains);
    List<DimensionEntry.Info> entries = new ArrayList<>();
    for (FrozenWorld.Part part : ((WorldSnapshot) restored.snapshot).state.dimensions().values()) {
      adopt(part.image());
      entries.add(new DimensionEntry(part.image(), part.inbox()).card());
    }
    return new Reply.Loaded(entries);
  }

  private void adopt(DimensionState frozen) {
    ground.add(frozen.with(frozen.contents().thaw()));
  }

  /** Its named jobs go with it, and start again there. */
  private CompletableFuture<Reply> release(ToShard.Release release) {
    DimensionState frozen = ground.workers.freeze(CopyScope.WHOLE).apply(release.ordinal());
    ground.workers.remove(release.ordinal(), new UndoLog());
    ground.workers.retire(release.ordinal());
    ground.unseat(release.ordinal());
    ground.started.remove(release.ordinal());
    // To those who watch, no job has ended.
    ground.takeNotes(List.of());
    return ground
        .duty
        .channel()
        .ask(ground.doorOf(release.node()), new ToShard.Adopt(List.of(frozen)));
  }
}
