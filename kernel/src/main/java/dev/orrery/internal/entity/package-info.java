/**
 * How a dimension's entities are stored, and the rules for changing them. Nothing here runs a hook
 * or checks who is calling.
 *
 * <p>Each kind has a table in each dimension. An <i>address</i> is a table and a row. Beyond its
 * fields an entity has an id and a <i>link</i>: a stable number with a generation, which is made
 * only when a reference, rider or timer points at the entity, and by which a dead reference stays
 * dead. The index of ids is built by the first search. A removal leaves a <i>gap</i>, which is
 * filled when the hook returns.
 *
 * <p>Lists and maps are copied on their first write after a snapshot. Under an undo log a short one
 * is copied, and a long one is changed in place and logs its inverses, until those outnumber its
 * elements.
 */
@NullMarked
package dev.orrery.internal.entity;

import org.jspecify.annotations.NullMarked;
