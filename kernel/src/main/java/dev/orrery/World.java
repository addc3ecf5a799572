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
 * method throws {@link IllegalArgumentException} for a name or id that is not there, or is taken.
 */
public interface World extends SharedState {
  /** Runs another command as a part of this one. This is the way into a dimension. */
  <R extends @Nullable Object> R run(Command<R> command);

  /**
   * The same, but if it fails it alone is undone, and this command goes on. Each attempt keeps its
   * own copy of every list and map field that it changes, so keep bulk data in a {@link Storage}.
   */
  <R extends @Nullable Object> Outcome<R> attempt(Command<R> command);

  /** The names of all dimensions, in the order of their ordinals. */
  List<String> dimensionNames();

  /** Adds a dimension with a new ordinal, and runs its create and start hooks. */
  void addDimension(String name, String type);

  /**
   * The same for a type whose {@link DimensionBuilder#onCreate(Class, BiConsumer)} takes a value.
   */
  void addDimension(String name, String type, Record creation);

  /**
   * Deals with a dimension's residents, runs its stop hooks, and removes it with its timers, its
   * jobs and the messages that wait for it.
   *
   * @throws IllegalStateException if a resident is left. After a move, that fails the command even
   *     if it is caught.
   */
  void removeDimension(String name, Residents residents);

  /** Whether a dimension is in quarantine. */
  boolean isQuarantined(String dimension);

  /** Ends a dimension's quarantine, and says whether it was in one. */
  boolean endQuarantine(String dimension);

  /**
   * The name of the dimension that an entity is in, if it is in the world. Unless it finds an
   * addressable entity, it has each dimension that it looks in keep an index of all its ids.
   */
  Optional<String> locate(EntityId id);

  /**
   * Teleports an entity with its riders, in place of any trip that it was set to make. It has
   * arrived or returned, hooks and all, when this returns.
   *
   * @return why it came back, if it did. A missing destination is such a reason, and no error.
   */
  Optional<Refusal> teleport(EntityId id, String destination);

  /** Takes an entity out of the world, with its riders and timers. It dismounts first. */
  EntityTree takeOut(EntityId id);

  /**
   * Puts a tree back, with its ids. No hook runs, and its timers go on where they stopped.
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
   * Runs a command at a later boundary, on its own.
   *
   * @param delayTicks at least 1, which means the end of the next tick
   */
  TimerId setTimer(long delayTicks, Command<?> command);

  /** As {@link #setTimer}, and then every {@code periodTicks}, whether or not it fails. */
  TimerId setRepeatingTimer(long delayTicks, long periodTicks, Command<?> command);

  /** Cancels a timer that a {@code World} set, and says whether it was still to fire. */
  boolean cancelTimer(TimerId timer);

  /** As {@link Dimension#send}. */
  void send(String dimension, Record message);

  /** As {@link Dimension#emit}. */
  void emit(Record event);

  /** This command's stream of that name. No two commands get the same draws. */
  RandomStream random(String name);
}
