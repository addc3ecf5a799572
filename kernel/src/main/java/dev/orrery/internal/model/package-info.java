/** Builds and checks a model. What comes out is immutable, and shared by all its simulations. */
@NullMarked
package dev.orrery.internal.model;

import org.jspecify.annotations.NullMarked;
