/**
 * Ready-made shared state for game worlds, built on the public API alone.
 *
 * <p>Add each part that you want, as in {@code Model.builder().with(Weather::addTo)}. Read it from
 * any {@link dev.orrery.SharedState}, and change it with its commands. No part does work in a tick.
 *
 * <p>Reading a part that the model lacks throws {@link IllegalStateException}. A command's
 * constructor throws {@link IllegalArgumentException} for an argument that no world could take.
 */
@NullMarked
package dev.orrery.game;

import org.jspecify.annotations.NullMarked;
