/**
 * Runs one world on several machines. The settings under {@code orrery.cluster} do that, and {@link
 * dev.orrery.cluster.ClusterNode} is all the API there is.
 */
@NullMarked
package dev.orrery.cluster;

import org.jspecify.annotations.NullMarked;
