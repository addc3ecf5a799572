/** The two stores, and the names of the files in any. It knows nothing of what the files hold. */
@NullMarked
package dev.orrery.persistence.internal.store;

import org.jspecify.annotations.NullMarked;
