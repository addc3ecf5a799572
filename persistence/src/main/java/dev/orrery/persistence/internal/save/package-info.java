/** Manifests, and the making and reading of whole saves. */
@NullMarked
package dev.orrery.persistence.internal.save;

import org.jspecify.annotations.NullMarked;
