/** Shows a running simulation, as metrics, JSON and a dashboard. */
@NullMarked
package dev.orrery.inspector;

import org.jspecify.annotations.NullMarked;
