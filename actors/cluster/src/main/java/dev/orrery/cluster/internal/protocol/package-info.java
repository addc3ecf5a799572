/**
 * What nodes say to each other. Every message is a record of values, and its sender no longer
 * changes what it holds.
 */
@NullMarked
package dev.orrery.cluster.internal.protocol;

import org.jspecify.annotations.NullMarked;
