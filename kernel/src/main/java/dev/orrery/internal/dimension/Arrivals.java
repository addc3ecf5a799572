package dev.orrery.internal.dimension;

import dev.orrery.Admission;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Refusal;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.internal.teleport.TeleportBatch.RefusedTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts travellers into one dimension, a tree at a time, so that each hook sees what the ones before
 * it did. Every tree is either put in or refused, whatever the hooks do.
 */
final class Arrivals {
  private static final Logger LOG = LoggerFactory.getLogger(Arrivals.class);

  private final HookRunner hooks;
  private final OutputBuffer outputs;
  private final Contents contents;
  private final TypeDef type;
  private boolean warned;

  Arrivals(HookRunner hooks) {
    this.hooks = hooks;
    outputs = hooks.tools.outputs();
    contents = hooks.state().contents();
    type = hooks.state().type();
  }

  void arrive(Task.Arrive task) {
    for (TeleportBatch batch : task.batches()) {
      LongUnaryOperator unpacker = batch.unpackerInto(contents);
      for (int tree = 0; tree < batch.treeCount(); tree++) {
        Refusal refusal = decide(task, batch, tree);
        if (refusal != null) {
          outputs.refuse(new RefusedTree(batch, tree, refusal));
          continue;
        }
        long root = land(unpacker, batch.root(tree));
        if (!type.onArrival().isEmpty()) {
          greet(
              task,
              "onArrival",
              root,
              type.onArrival(),
              (hook, dimension, entity) -> hook.arrived(dimension, entity, batch.source));
        }
      }
    }
  }

  void takeBack(Task.Return task) {
    Map<TeleportBatch, LongUnaryOperator> unpackers = new HashMap<>();
    for (RefusedTree refused : task.refused()) {
      TeleportBatch batch = refused.batch();
      LongUnaryOperator unpacker = unpackers.computeIfAbsent(batch, b -> b.unpackerInto(contents));
      long root = land(unpacker, batch.root(refused.tree()));
      if (!type.onReturn().isEmpty()) {
        greet(
            task,
            "onReturn",
            root,
            type.onReturn(),
            (hook, dimension, entity) -> hook.returned(dimension, entity, refused.refusal()));
      } else {
        warnIfMissing(refused);
      }
    }
  }

  /** With no hook to hear of it, a misspelt name would go unnoticed. */
  private void warnIfMissing(RefusedTree refused) {
    if (refused.refusal().cause() == Refusal.Cause.MISSING && !warned) {
      warned = true;
      LOG.warn(
          "a traveller has come back to {}, which has no onReturn hook, since there is no dimension"
              + " {}",
          Names.quote(refused.batch().source),
          Names.quote(refused.refusal().destination()));
    }
  }

  private long land(LongUnaryOperator unpacker, long rootInBatch) {
    hooks.wake();
    Population population = contents.population;
    long root = unpacker.applyAsLong(rootInBatch);
    outputs.countLanded(population.hasRiders(root) ? population.tree(root).size() : 1);
    return root;
  }

  private @Nullable Refusal decide(Task task, TeleportBatch batch, int tree) {
    String reason =
        type.admit().isEmpty() || hooks.hasFailed() ? null : askHooks(task, batch, tree);
    if (hooks.hasFailed()) {
      return new Refusal(batch.destination, Refusal.Cause.QUARANTINED, "it is in quarantine");
    }
    return reason == null ? null : new Refusal(batch.destination, Refusal.Cause.REFUSED, reason);
  }

  /** The reason of the first hook that refuses, if one does. */
  private @Nullable String askHooks(Task task, TeleportBatch batch, int tree) {
    hooks.wake();
    Admission[] answer = {Admission.ADMIT};
    hooks.run(
        task,
        "admit",
        dimension -> {
          Entity traveller =
              dimension.lease().toReadTravellers(batch.travellers).handle(batch.root(tree));
          for (int i = 0; i < type.admit().size() && answer[0].refusalReason().isEmpty(); i++) {
            Admission given = type.admit().get(i).decide(dimension, traveller, batch.source);
            answer[0] = Objects.requireNonNull(given, "it returned null, and not an Admission");
          }
        });
    return answer[0].refusalReason().orElse(null);
  }

  private interface Greeting<H> {
    void call(H hook, Dimension dimension, Entity entity);
  }

  /** Calls the hooks for each member of a tree that is still there, all under one lease. */
  private <H> void greet(Task task, String name, long root, List<H> all, Greeting<H> greeting) {
    hooks.run(
        task,
        name,
        dimension -> {
          LongList members = contents.population.tree(root);
          for (int i = 0; i < members.size(); i++) {
            Entity member = dimension.lease().handle(members.get(i));
            for (int h = 0; h < all.size() && member.isAlive(); h++) {
              hooks.wake();
              greeting.call(all.get(h), dimension, member);
            }
          }
        });
  }
}
