/** Puts one node together. */
@NullMarked
package dev.orrery.cluster.internal.node;

import org.jspecify.annotations.NullMarked;
