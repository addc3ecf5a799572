/** A small, guarded layer over the JDK's HTTP server. It knows nothing of simulations. */
@NullMarked
package dev.orrery.inspector.internal.http;

import org.jspecify.annotations.NullMarked;
