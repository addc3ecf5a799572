/**
 * What one dimension does in each phase of a tick. It takes a task and gives a report, and touches
 * no other dimension.
 */
@NullMarked
package dev.orrery.internal.dimension;

import org.jspecify.annotations.NullMarked;
