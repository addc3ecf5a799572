/** Where the runtime's threads come from, and how one waits for another. It knows no simulation. */
@NullMarked
package dev.orrery.runtime.internal.thread;

import org.jspecify.annotations.NullMarked;
