/**
 * When saves are made, and on which threads. What is in them is the persistence module's affair.
 */
@NullMarked
package dev.orrery.runtime.internal.save;

import org.jspecify.annotations.NullMarked;
