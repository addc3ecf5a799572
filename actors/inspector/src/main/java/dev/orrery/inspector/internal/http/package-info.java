/**
 * A small HTTP server that knows nothing of simulations. It accepts its own connections, and has
 * HttpCore parse them. The JDK's server can limit its connections only for the whole JVM, and with
 * no limit, silent clients would use up the file descriptors that a save needs.
 */
@NullMarked
package dev.orrery.inspector.internal.http;

import org.jspecify.annotations.NullMarked;
