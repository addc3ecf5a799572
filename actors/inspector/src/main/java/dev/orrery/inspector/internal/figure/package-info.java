/** Works out a model's figures on the clock, and keeps their history for the plots. */
@NullMarked
package dev.orrery.inspector.internal.figure;

import org.jspecify.annotations.NullMarked;
