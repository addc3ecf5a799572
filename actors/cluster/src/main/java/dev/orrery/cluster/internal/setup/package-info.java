/** What a node is told by its settings, and what it must have in common with the others. */
@NullMarked
package dev.orrery.cluster.internal.setup;

import org.jspecify.annotations.NullMarked;
