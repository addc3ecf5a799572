/** Columns in copy-on-write pages. It knows nothing of entities, and holds all bulk state. */
@NullMarked
package dev.orrery.internal.page;

import org.jspecify.annotations.NullMarked;
