/** Lines over TCP, with a limit on every buffer and wait. It knows nothing of the game. */
@NullMarked
package dev.orrery.samples.server.net;

import org.jspecify.annotations.NullMarked;
