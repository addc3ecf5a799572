/**
 * The queues between a host and its world. Any thread may use their host's ends. They start no
 * thread: the driver says where listeners and callbacks run.
 */
@NullMarked
package dev.orrery.internal.host;

import org.jspecify.annotations.NullMarked;
