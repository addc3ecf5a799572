/**
 * Values that describe themselves, to bytes and back. It needs no model, loads no class, and uses
 * no recursion, so a value of any depth goes through.
 */
@NullMarked
package dev.orrery.internal.format;

import org.jspecify.annotations.NullMarked;
