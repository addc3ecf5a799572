/** Where entities are, and who is near whom: continuous spaces, grids and networks. */
@NullMarked
package dev.orrery.space;

import org.jspecify.annotations.NullMarked;
