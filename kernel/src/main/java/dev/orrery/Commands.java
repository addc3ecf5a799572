package dev.orrery;

import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.field.ParameterDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.value.ValueCheck;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Ready-made commands, which every model accepts. Each method only makes a command, which takes
 * effect once it is run, as by {@link Stepper#execute} or {@link Dimension#submit}. It then does
 * what the matching method of {@link World}, {@link Fields} or {@link Scores} does.
 */
public final class Commands {
  private Commands() {}

  /** A command that sets a shared boolean. */
  public static Command<Void> set(BooleanField field, boolean value) {
    return new BuiltIn.SetShared(field, value);
  }

  /** A command that sets a shared int. */
  public static Command<Void> set(IntField field, int value) {
    return new BuiltIn.SetShared(field, value);
  }

  /** A command that sets a shared long. */
  public static Command<Void> set(LongField field, long value) {
    return new BuiltIn.SetShared(field, value);
  }

  /** A command that sets a shared float. */
  public static Command<Void> set(FloatField field, float value) {
    return new BuiltIn.SetShared(field, value);
  }

  /** A command that sets a shared double. */
  public static Command<Void> set(DoubleField field, double value) {
    return new BuiltIn.SetShared(field, value);
  }

  /** A command that sets a shared value. */
  public static <T extends @Nullable Object> Command<Void> set(ValueField<T> field, T value) {
    return BuiltIn.SetShared.toValue(field, value);
  }

  /** A command that changes a parameter for the rest of the run. */
  public static <T> Command<Void> setParameter(Parameter<T> parameter, T value) {
    ParameterDef<T> def = (ParameterDef<T>) parameter;
    return new BuiltIn.SetShared(def.field(), def.check(value));
  }

  /** A command that puts a value into a shared storage. */
  public static <V> Command<Void> put(Storage<V> storage, String key, V value) {
    return new BuiltIn.Store(storage, key, ((StorageDef<V>) storage).store(value));
  }

  /** A command that removes a key from a shared storage, if it is there. */
  public static Command<Void> remove(Storage<?> storage, String key) {
    return new BuiltIn.Store(storage, Objects.requireNonNull(key, "the key is null"), null);
  }

  /** A command that adds an objective with no scores. */
  public static Command<Void> addObjective(String name) {
    return new BuiltIn.AddObjective(name);
  }

  /** A command that removes an objective and its scores. */
  public static Command<Void> removeObjective(String name) {
    return new BuiltIn.RemoveObjective(name);
  }

  /** A command that adds to a score, and returns the new score. */
  public static Command<Long> addScore(String objective, String holder, long amount) {
    return new BuiltIn.AddScore(objective, holder, amount);
  }

  /** A command that sets a holder's score. */
  public static Command<Void> setScore(String objective, String holder, long score) {
    return new BuiltIn.SetScore(objective, holder, score);
  }

  /** A command that removes a holder's score. */
  public static Command<Void> resetScore(String objective, String holder) {
    return new BuiltIn.SetScore(objective, holder, null);
  }

  /** A command that adds a team with no members. */
  public static Command<Void> addTeam(String name) {
    return new BuiltIn.AddTeam(name);
  }

  /** A command that removes a team. The members keep their scores. */
  public static Command<Void> removeTeam(String name) {
    return new BuiltIn.RemoveTeam(name);
  }

  /** A command that puts a holder into a team, and out of any other. */
  public static Command<Void> joinTeam(String team, String holder) {
    return new BuiltIn.JoinTeam(team, holder);
  }

  /** A command that takes a holder out of its team, and returns whether it had one. */
  public static Command<Boolean> leaveTeam(String holder) {
    return new BuiltIn.LeaveTeam(holder);
  }

  /** A command that adds a dimension, and runs its create and start hooks. */
  public static Command<Void> addDimension(String name, String type) {
    return new BuiltIn.AddDimension(name, type, null);
  }

  /** A command that adds a dimension, and passes {@code creation} to its create hook. */
  public static Command<Void> addDimension(String name, String type, Record creation) {
    ValueCheck.require(creation.getClass());
    return new BuiltIn.AddDimension(name, type, creation);
  }

  /** A command that removes a dimension. {@code residents} says what becomes of its entities. */
  public static Command<Void> removeDimension(String name, Residents residents) {
    return new BuiltIn.RemoveDimension(name, residents);
  }

  /** A command that ends a dimension's quarantine, and returns whether it was in one. */
  public static Command<Boolean> endQuarantine(String dimension) {
    return new BuiltIn.EndQuarantine(dimension);
  }

  /** A command that teleports an entity. If the entity is refused, it fails and changes nothing. */
  public static Command<Void> teleport(EntityId id, String destination) {
    return new BuiltIn.Teleport(id, destination);
  }

  /** A command that takes an entity and its riders out of the world, and returns them. */
  public static Command<EntityTree> takeOut(EntityId id) {
    return new BuiltIn.TakeOut(id);
  }

  /** A command that puts a tree from {@link #takeOut} into a dimension. */
  public static Command<Void> putBack(EntityTree tree, String dimension) {
    return new BuiltIn.PutBack(tree, dimension);
  }
}
