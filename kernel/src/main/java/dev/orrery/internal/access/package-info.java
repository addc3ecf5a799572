/**
 * What users hold: handles, loops, slices, lists and maps. Each checks its {@link
 * dev.orrery.internal.access.Lease} before it touches the entities behind it.
 */
@NullMarked
package dev.orrery.internal.access;

import org.jspecify.annotations.NullMarked;
