/**
 * Values that describe themselves, to bytes and back. It needs no model, loads no class, and uses
 * no recursion, so a value of any depth goes through.
 */
@NullMarked
package dev.orrery.persistence.internal.value;

import org.jspecify.annotations.NullMarked;
