package dev.orrery;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The whole world, as one {@link Command} sees it. Every change takes effect at once, and is undone
 * if the command throws. Messages and events are held back until it has succeeded.
 *
 * <p>Hooks that a call here sets off are part of the command. If one of them throws, or a command
 * given to {@link #run} does, the whole command fails even if it catches the exception. To go on
 * after a failure, use {@link #attempt}.
 *
 * <p>This object, and all that comes from it, lasts for its command, on that command's thread. Each
 * method throws {@link IllegalArgumentException} for a name or id that does not exist, or for a new
 * name that is taken.
 */
public interface World extends SharedState {
  /**
   * Runs another command as a part of this one, and returns its result. To work inside a dimension,
   * run a {@link Command.InDimension} or a {@link Command.OnEntity}.
   */
  <R extends @Nullable Object> R run(Command<R> command);

  /**
   * Runs another command as a part of this one, and returns its outcome. If it fails, it alone is
   * undone, and this command goes on. Each attempt keeps its own copy of every list and map field
   * that it changes, so keep bulk data in a {@link Storage}.
   */
  <R extends @Nullable Object> Outcome<R> attempt(Command<R> command);

  /** The names of all dimensions, in the order of their ordinals. */
  List<String> dimensionNames();

  /** Adds a dimension with a new ordinal, and runs its create and start hooks. */
  void addDimension(String name, String type);

  /**
   * Adds a dimension with a new ordinal, and runs its create and start hooks. {@code creation} goes
   * to its {@link DimensionBuilder#onCreate(Class, BiConsumer)} hook.
   */
  void addDimension(String name, String type, Record creation);

  /**
   * Removes a dimension. Its entities are dealt with as {@code residents} says, its stop hooks run,
   * and then it goes, with its timers, its jobs and the messages that wait for it.
   *
   * @throws IllegalStateException if an entity is left that should not be. After {@link
   *     Residents#moveTo}, that fails the command even if it is caught.
   */
  void removeDimension(String name, Residents residents);

  /** Whether a dimension is in quarantine. */
  boolean isQuarantined(String dimension);

  /** Ends a dimension's quarantine, and says whether it was in one. */
  boolean endQuarantine(String dimension);

  /**
   * The name of the dimension that an entity is in, if it is in the world. Unless the entity is
   * addressable, each dimension that is searched keeps an index of all its ids from then on.
   */
  Optional<String> locate(EntityId id);

  /**
   * Teleports an entity with its riders, in place of any teleport that it was waiting to make. When
   * this method returns, the entity has arrived or come back, and the hooks for that have run.
   *
   * @return why it came back, if it did. A missing destination is such a reason, and no error.
   */
  Optional<Refusal> teleport(EntityId id, String destination);

  /** Takes an entity out of the world, with its riders and timers. It dismounts first. */
  EntityTree takeOut(EntityId id);

  /**
   * Puts a tree from {@link #takeOut} into a dimension, with its old ids. No hook runs, and its
   * timers go on where they stopped.
   *
   * @throws IllegalStateException if it has been put back already, or did not come from this world
   */
  void putBack(EntityTree tree, String dimension);

  /** Changes a parameter, for the rest of the run. */
  <T> void setParameter(Parameter<T> parameter, T value);

  /** Adds an objective with no scores. */
  void addObjective(String name);

  /** Removes an objective and its scores. */
  void removeObjective(String name);

  /** Adds a team with no members. */
  void addTeam(String name);

  /** Removes a team. Its members keep their scores. */
  void removeTeam(String name);

  /** Puts a holder into a team, and out of any other. */
  void joinTeam(String team, String holder);

  /** Takes a holder out of its team, and says whether it had one. */
  boolean leaveTeam(String holder);

  /**
   * Schedules a command to run by itself at the end of a later tick.
   *
   * @param delayTicks at least 1, which means the end of the next tick
   */
  TimerId setTimer(long delayTicks, Command<?> command);

  /**
   * Schedules a command to run by itself at the end of a later tick, and then repeatedly, whether
   * or not it fails.
   *
   * @param delayTicks at least 1, which means the end of the next tick
   * @param periodTicks the ticks between runs, at least 1
   */
  TimerId setRepeatingTimer(long delayTicks, long periodTicks, Command<?> command);

  /** Cancels a timer that a {@code World} set, and says whether it was still to fire. */
  boolean cancelTimer(TimerId timer);

  /**
   * Sends a message, which a dimension's {@link DimensionBuilder#onMessage} hook gets in the next
   * tick if this command succeeds.
   */
  void send(String dimension, Record message);

  /** Emits an event of a class in {@link Model.Builder#events}, if this command succeeds. */
  void emit(Record event);

  /** This command's random stream of that name. No two commands get the same draws. */
  RandomStream random(String name);
}
