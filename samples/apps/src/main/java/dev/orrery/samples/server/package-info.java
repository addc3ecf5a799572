/**
 * A small game server. {@link dev.orrery.samples.server.Server} is the model, and {@link
 * dev.orrery.samples.server.Console} its host.
 */
@NullMarked
package dev.orrery.samples.server;

import org.jspecify.annotations.NullMarked;
