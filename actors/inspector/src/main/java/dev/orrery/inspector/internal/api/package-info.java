/**
 * The JSON routes. Their paths, parameters and the components of their records are promised to
 * users.
 */
@NullMarked
package dev.orrery.inspector.internal.api;

import org.jspecify.annotations.NullMarked;
