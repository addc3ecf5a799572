/** Packs travellers into batches, and unpacks them. It decides nothing, and runs no hook. */
@NullMarked
package dev.orrery.internal.teleport;

import org.jspecify.annotations.NullMarked;
