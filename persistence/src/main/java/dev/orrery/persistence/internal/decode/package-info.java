/**
 * Makes a model's world of a save's plain values and pages. Loading goes by the types that the
 * model declares: a name in a file only picks among those. The kernel's state asks for its own
 * members, through a {@code RecordReader}.
 */
@NullMarked
package dev.orrery.persistence.internal.decode;

import org.jspecify.annotations.NullMarked;
