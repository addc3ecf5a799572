/** A JUnit 5 kit for testing a model. */
@NullMarked
package dev.orrery.testing;

import org.jspecify.annotations.NullMarked;
