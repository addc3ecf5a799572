/** The files of the journal: writing them beside the ticks, and reading them back. */
@NullMarked
package dev.orrery.persistence.internal.journal;

import org.jspecify.annotations.NullMarked;
