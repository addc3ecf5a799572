/**
 * Where entities are, and who is near whom: continuous spaces, grids and networks.
 *
 * <p>Only Orrery implements the interfaces here that have several methods, and they may gain more.
 */
@NullMarked
package dev.orrery.space;

import org.jspecify.annotations.NullMarked;
