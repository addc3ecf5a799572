package dev.orrery;

import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.field.ParameterDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.value.ValueCheck;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Ready-made commands, which every model has. Each does what the method of its name in {@link
 * World}, {@link Fields} or {@link Scores} does.
 */
public final class Commands {
  private Commands() {}

  /** Sets a shared boolean. */
  public static Command<Void> set(BooleanField field, boolean value) {
    return new BuiltIn.SetShared(field, value);
  }

  /** Sets a shared int. */
  public static Command<Void> set(IntField field, int value) {
    return new BuiltIn.SetShared(field, value);
  }

  /** Sets a shared long. */
  public static Command<Void> set(LongField field, long value) {
    return new BuiltIn.SetShared(field, value);
  }

  /** Sets a shared float. */
  public static Command<Void> set(FloatField field, float value) {
    return new BuiltIn.SetShared(field, value);
  }

  /** Sets a shared double. */
  public static Command<Void> set(DoubleField field, double value) {
    return new BuiltIn.SetShared(field, value);
  }

  /** Sets a shared value. */
  public static <T extends @Nullable Object> Command<Void> set(ValueField<T> field, T value) {
    return BuiltIn.SetShared.toValue(field, value);
  }

  /** Changes a parameter. */
  public static <T> Command<Void> setParameter(Parameter<T> parameter, T value) {
    ParameterDef<T> def = (ParameterDef<T>) parameter;
    return new BuiltIn.SetShared(def.field(), def.check(value));
  }

  /** Puts a value into a shared storage. */
  public static <V> Command<Void> put(Storage<V> storage, String key, V value) {
    return new BuiltIn.Store(storage, key, ((StorageDef<V>) storage).store(value));
  }

  /** Removes a key from a shared storage, if it is there. */
  public static Command<Void> remove(Storage<?> storage, String key) {
    return new BuiltIn.Store(storage, Objects.requireNonNull(key, "the key is null"), null);
  }

  /** Adds an objective. */
  public static Command<Void> addObjective(String name) {
    return new BuiltIn.AddObjective(name);
  }

  /** Removes an objective. */
  public static Command<Void> removeObjective(String name) {
    return new BuiltIn.RemoveObjective(name);
  }

  /** Adds to a score, and answers with the new one. */
  public static Command<Long> addScore(String objective, String holder, long amount) {
    return new BuiltIn.AddScore(objective, holder, amount);
  }

  /** Sets a score. */
  public static Command<Void> setScore(String objective, String holder, long score) {
    return new BuiltIn.SetScore(objective, holder, score);
  }

  /** Takes a holder's score away. */
  public static Command<Void> resetScore(String objective, String holder) {
    return new BuiltIn.SetScore(objective, holder, null);
  }

  /** Adds a team. */
  public static Command<Void> addTeam(String name) {
    return new BuiltIn.AddTeam(name);
  }

  /** Removes a team. */
  public static Command<Void> removeTeam(String name) {
    return new BuiltIn.RemoveTeam(name);
  }

  /** Puts a holder into a team. */
  public static Command<Void> joinTeam(String team, String holder) {
    return new BuiltIn.JoinTeam(team, holder);
  }

  /** Takes a holder out of its team, and answers whether it had one. */
  public static Command<Boolean> leaveTeam(String holder) {
    return new BuiltIn.LeaveTeam(holder);
  }

  /** Adds a dimension. */
  public static Command<Void> addDimension(String name, String type) {
    return new BuiltIn.AddDimension(name, type, null);
  }

  /** Adds a dimension with a creation value. */
  public static Command<Void> addDimension(String name, String type, Record creation) {
    ValueCheck.require(creation.getClass());
    return new BuiltIn.AddDimension(name, type, creation);
  }

  /** Removes a dimension. */
  public static Command<Void> removeDimension(String name, Residents residents) {
    return new BuiltIn.RemoveDimension(name, residents);
  }

  /** Ends a dimension's quarantine, and answers whether it was in one. */
  public static Command<Boolean> endQuarantine(String dimension) {
    return new BuiltIn.EndQuarantine(dimension);
  }

  /** Teleports an entity. If it is turned back the command fails, so that nothing has happened. */
  public static Command<Void> teleport(EntityId id, String destination) {
    return new BuiltIn.Teleport(id, destination);
  }

  /** Takes an entity out of the world, and answers with its tree. */
  public static Command<EntityTree> takeOut(EntityId id) {
    return new BuiltIn.TakeOut(id);
  }

  /** Puts a tree back. */
  public static Command<Void> putBack(EntityTree tree, String dimension) {
    return new BuiltIn.PutBack(tree, dimension);
  }
}
