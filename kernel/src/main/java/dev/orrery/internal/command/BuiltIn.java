package dev.orrery.internal.command;

import dev.orrery.BooleanField;
import dev.orrery.Command;
import dev.orrery.DoubleField;
import dev.orrery.EntityId;
import dev.orrery.EntityTree;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.LongField;
import dev.orrery.Parameter;
import dev.orrery.Refusal;
import dev.orrery.Residents;
import dev.orrery.Storage;
import dev.orrery.ValueField;
import dev.orrery.ValueList;
import dev.orrery.World;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.OutboxEntry.OutboxBatch;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.ParameterDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.job.WorldInternals;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The records behind {@link dev.orrery.Commands}. They hold values in stored form, which were
 * checked when the command was made.
 */
@SuppressWarnings("NullAway") // Null is the only Void.
public sealed interface BuiltIn {
  /** A command with no result. */
  sealed interface Action extends BuiltIn, Command<Void> {
    void apply(World world);

    @Override
    default Void run(World world) {
      apply(world);
      return null;
    }
  }

  /** Sets a shared value, which may be a parameter's. */
  record SetShared(Field field, @Nullable Object stored) implements Action {
    public static SetShared toValue(ValueField<?> field, @Nullable Object value) {
      return new SetShared(field, ((FieldDef.OfValue<?>) field).store(value));
    }

    @Override
    @SuppressWarnings("unchecked") // The field's own codec makes the value.
    public void apply(World world) {
      Fields shared = world.shared();
      if (((FieldDef) field).column().managed()) {
        for (Parameter<?> parameter : ((WorldInternals) world).model().parameters()) {
          if (((ParameterDef<?>) parameter).field().equals(field)) {
            world.setParameter((Parameter<Object>) parameter, stored);
          }
        }
      } else if (field instanceof BooleanField flag) {
        shared.set(flag, (Boolean) stored);
      } else if (field instanceof IntField number) {
        shared.set(number, (Integer) stored);
      } else if (field instanceof LongField number) {
        shared.set(number, (Long) stored);
      } else if (field instanceof FloatField number) {
        shared.set(number, (Float) stored);
      } else if (field instanceof DoubleField number) {
        shared.set(number, (Double) stored);
      } else {
        FieldDef.OfValue<Object> value = (FieldDef.OfValue<Object>) field;
        shared.set(value, stored == null ? null : value.codec().load(stored));
      }
    }
  }

  /** Puts a value into a shared storage, or with null removes the key. */
  record Store(Storage<?> storage, String key, @Nullable Object stored) implements Action {
    @Override
    public void apply(World world) {
      apply(world, (StorageDef<?>) storage);
    }

    private <V> void apply(World world, StorageDef<V> typed) {
      if (stored == null) {
        world.storage(typed).remove(key);
      } else {
        world.storage(typed).put(key, typed.load(stored));
      }
    }
  }

  /** Adds an objective. */
  record AddObjective(String name) implements Action {
    @Override
    public void apply(World world) {
      world.addObjective(name);
    }
  }

  /** Removes an objective. */
  record RemoveObjective(String name) implements Action {
    @Override
    public void apply(World world) {
      world.removeObjective(name);
    }
  }

  /** Adds to a score. */
  record AddScore(String objective, String holder, long amount) implements BuiltIn, Command<Long> {
    @Override
    public Long run(World world) {
      world.scores(objective).add(holder, amount);
      return world.scores(objective).get(holder);
    }
  }

  /** Sets a score, or with null resets it. */
  record SetScore(String objective, String holder, @Nullable Long score) implements Action {
    @Override
    public void apply(World world) {
      if (score == null) {
        world.scores(objective).reset(holder);
      } else {
        world.scores(objective).set(holder, score);
      }
    }
  }

  /** Adds a team. */
  record AddTeam(String name) implements Action {
    @Override
    public void apply(World world) {
      world.addTeam(name);
    }
  }

  /** Removes a team. */
  record RemoveTeam(String name) implements Action {
    @Override
    public void apply(World world) {
      world.removeTeam(name);
    }
  }

  /** Puts a holder into a team. */
  record JoinTeam(String team, String holder) implements Action {
    @Override
    public void apply(World world) {
      world.joinTeam(team, holder);
    }
  }

  /** Takes a holder out of its team. */
  record LeaveTeam(String holder) implements BuiltIn, Command<Boolean> {
    @Override
    public Boolean run(World world) {
      return world.leaveTeam(holder);
    }
  }

  /** Adds a dimension. */
  record AddDimension(String name, String type, @Nullable Record creation) implements Action {
    @Override
    public void apply(World world) {
      if (creation == null) {
        world.addDimension(name, type);
      } else {
        world.addDimension(name, type, creation);
      }
    }
  }

  /** Removes a dimension. */
  record RemoveDimension(String name, Residents residents) implements Action {
    @Override
    public void apply(World world) {
      world.removeDimension(name, residents);
    }
  }

  /** Ends a quarantine. */
  record EndQuarantine(String dimension) implements BuiltIn, Command<Boolean> {
    @Override
    public Boolean run(World world) {
      return world.endQuarantine(dimension);
    }
  }

  /** Teleports an entity, or fails. */
  record Teleport(EntityId id, String destination) implements Action {
    @Override
    public void apply(World world) {
      Optional<Refusal> refusal = world.teleport(id, destination);
      if (refusal.isPresent()) {
        throw new IllegalStateException(
            "entity %s cannot go to %s: %s"
                .formatted(id, Names.quote(destination), refusal.get().reason()));
      }
    }
  }

  /**
   * Acknowledges an outbox's events up to a key, unless that is null, and may fetch the next. Only
   * a consumer submits it, and it changes nothing that is hashed.
   */
  record PollOutbox(String outbox, @Nullable String acknowledged, boolean fetches)
      implements BuiltIn, Command<OutboxBatch> {
    @Override
    public OutboxBatch run(World world) {
      OutboxEntry.Source source = (OutboxEntry.Source) world;
      source.acknowledge(outbox, acknowledged);
      return fetches ? source.oldestOf(outbox) : new OutboxBatch(ValueList.of(), false);
    }
  }

  /** Takes an entity out of the world, with its riders. */
  record TakeOut(EntityId id) implements BuiltIn, Command<EntityTree> {
    @Override
    public EntityTree run(World world) {
      return world.takeOut(id);
    }
  }

  /** Puts a tree that was taken out into a dimension. */
  record PutBack(EntityTree tree, String dimension) implements Action {
    @Override
    public void apply(World world) {
      world.putBack(tree, dimension);
    }
  }
}
