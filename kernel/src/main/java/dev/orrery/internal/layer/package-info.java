/**
 * Grids of numbers in copy-on-write pages. It checks neither bounds nor who is calling.
 *
 * <p>In a dimension with keepers, a {@code Page} may keep its cells on disk, and reads them back
 * when it is asked. Nothing above the page knows that, so snapshots, forks, saves, hashes and
 * migrations need no case for it. The {@code PageCache} picks the pages that leave.
 *
 * <p>They go to a swap file, and not to the save store. A snapshot may outlive any save, and a
 * world may have no store, or one that only the save thread may call. The cost is that loading a
 * save copies it to the swap file, and that the disk holds the terrain twice.
 */
@NullMarked
package dev.orrery.internal.layer;

import org.jspecify.annotations.NullMarked;
