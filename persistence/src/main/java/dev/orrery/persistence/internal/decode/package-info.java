/**
 * Makes a model's world of a save's plain values and pages. Every class that it makes an object of
 * is one that the model has declared.
 */
@NullMarked
package dev.orrery.persistence.internal.decode;

import org.jspecify.annotations.NullMarked;
