/** Ready-made commands, and outcomes. All of it is immutable, and runs on the public API. */
@NullMarked
package dev.orrery.internal.command;

import org.jspecify.annotations.NullMarked;
