/** The dashboard, and the routes under /view that feed it. Those are promised to nobody. */
@NullMarked
package dev.orrery.inspector.internal.view;

import org.jspecify.annotations.NullMarked;
