/** Turns a frozen world into plain values and pages. The names here are a part of the format. */
@NullMarked
package dev.orrery.persistence.internal.encode;

import org.jspecify.annotations.NullMarked;
