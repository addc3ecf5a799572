/**
 * Turns a frozen world into plain values and pages. The kernel's state names its own members,
 * through a {@code RecordWriter}. Those names, and the names here, are a part of the format.
 */
@NullMarked
package dev.orrery.persistence.internal.encode;

import org.jspecify.annotations.NullMarked;
