/** Where a watcher learns what the kernel has done. Nothing here may touch the world. */
@NullMarked
package dev.orrery.internal.probe;

import org.jspecify.annotations.NullMarked;
