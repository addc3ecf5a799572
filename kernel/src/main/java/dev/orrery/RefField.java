package dev.orrery;

/**
 * A field that refers to an entity in the same dimension. It reads as null once that entity is
 * removed or teleports, even if it comes back. To outlast a teleport, store an {@link EntityId}.
 */
public interface RefField extends Field {}
