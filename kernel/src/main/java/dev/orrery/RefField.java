package dev.orrery;

/**
 * A field that refers to one stay of an entity in one dimension. It reads as null once that entity
 * is removed or teleports, even if it comes back. To outlast travel, store an {@link EntityId}.
 */
public interface RefField extends Field {}
