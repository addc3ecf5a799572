package dev.orrery;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A handle to one entity. Two handles are equal if their ids are.
 *
 * <p><b>A handle lasts for the hook that it came from</b>, on that hook's thread. Any other use
 * throws {@link IllegalStateException}, and so does any use after the entity is removed or has
 * teleported, except for {@link #id}, {@link #kind} and {@link #isAlive}. To come back to an entity
 * later, store it in a {@link RefField}, or store its {@link #id}.
 *
 * <p>Inside {@link Dimension#forEachSlice}, removals, teleports and changes of kind wait for the
 * end of the loop.
 */
public interface Entity extends Fields {
  /** The entity's id, which never changes. */
  EntityId id();

  /** The kind that the entity has now. */
  Kind kind();

  /** False once the entity is removed or has teleported. */
  boolean isAlive();

  /**
   * Whether its fields can be read here. That is false only in a {@linkplain
   * DimensionBuilder#zones(dev.orrery.space.GridSpace, int, int) zone}, for an entity that is too
   * far from that zone. Ask it of a reference whose target may have jumped away.
   */
  boolean isInReach();

  /** Whether a teleport or removal of this entity has been asked for, and is waiting. */
  boolean isLeaving();

  /**
   * Removes the entity and its timers. Its riders dismount, and stay. Any {@link
   * Model.Builder#onEntityEnd} hook runs when the running hook has returned.
   */
  void remove();

  /**
   * Gives the entity another kind, among which it comes last. It keeps its id, timers, attachments,
   * the references to it and the fields that both kinds have. Other fields get their initial
   * values. A change to the kind that it has does nothing.
   */
  void changeKind(Kind kind);

  /**
   * Teleports the entity, with its riders and timers, to a dimension. It dismounts first. At the
   * end of the tick in which it leaves, it arrives, or comes back if it is refused or there is no
   * such dimension.
   *
   * <p>In a tick, message, timer, job or outcome hook, it leaves at once, and this handle is dead.
   * In any other hook it stays for now, and leaves as the next tick starts.
   */
  void teleportTo(String dimension);

  /**
   * Makes this entity the last rider of {@code mount}, dismounting it first.
   *
   * @throws IllegalArgumentException if it would come to ride on itself
   */
  void attachTo(Entity mount);

  /** Dismounts, if it is riding. Its own riders stay on it. */
  void detach();

  /** What this entity rides on, or null. */
  @Nullable Entity mount();

  /** The entities that ride directly on this one now, in the order in which they mounted. */
  List<Entity> riders();

  /**
   * Sets a timer that travels and dies with this entity. It goes to the model's {@link
   * Model.Builder#onEntityTimer} hook for the value's class.
   *
   * @param delayTicks at least 1, which means the next tick
   */
  TimerId setTimer(long delayTicks, Record value);
}
