/**
 * The spaces. Their state is in the fields of entities and in the variables of dimensions. All else
 * here is an index, which may be dropped and built again at any time without changing an answer.
 */
@NullMarked
package dev.orrery.internal.space;

import org.jspecify.annotations.NullMarked;
