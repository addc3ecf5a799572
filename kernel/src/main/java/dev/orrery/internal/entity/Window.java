package dev.orrery.internal.entity;

import dev.orrery.internal.field.SpaceDef;

/**
 * What a population needs if it is a zone's <i>window</i>: a copy of the entities in reach of that
 * zone, which is filled as it is used.
 */
public interface Window {
  /** The space that is cut into zones. No other may be used. */
  SpaceDef space();

  Reach reach();

  /** Gives the population a kind's entities, unless it has them. */
  void load(int kind);

  /** Gives it the attachments of an entity's whole tree, or throws if some of that is too far. */
  void loadTree(long address);
}
