/**
 * How a dimension's entities are stored, and the rules for changing them. Nothing here runs a hook
 * or checks who is calling.
 */
@NullMarked
package dev.orrery.internal.entity;

import org.jspecify.annotations.NullMarked;
