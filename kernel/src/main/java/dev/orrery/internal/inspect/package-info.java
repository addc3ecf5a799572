/** What the inspector reads of a world beyond the public API. It changes nothing. */
@NullMarked
package dev.orrery.internal.inspect;

import org.jspecify.annotations.NullMarked;
