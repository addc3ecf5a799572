/** Puts the inspector together from its settings. */
@NullMarked
package dev.orrery.inspector.internal;

import org.jspecify.annotations.NullMarked;
