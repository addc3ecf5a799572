/**
 * The dashboard, and the routes under /view that feed it, which are not public API. The dashboard
 * is plain JavaScript modules with no build step. It polls, and waits longer after a slow response.
 */
@NullMarked
package dev.orrery.inspector.internal.view;

import org.jspecify.annotations.NullMarked;
