/** Reads settings from where users keep them, and checks them. */
@NullMarked
package dev.orrery.runtime.internal.settings;

import org.jspecify.annotations.NullMarked;
