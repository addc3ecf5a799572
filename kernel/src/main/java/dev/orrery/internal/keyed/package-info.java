/** Maps by name in copy-on-write pages, for scores, teams and storages. */
@NullMarked
package dev.orrery.internal.keyed;

import org.jspecify.annotations.NullMarked;
