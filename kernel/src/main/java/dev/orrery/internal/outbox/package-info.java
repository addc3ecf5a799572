/**
 * The events that wait in a model's outboxes.
 *
 * <p>They are state, so saves and a cluster carry them. But timing decides when a consumer
 * acknowledges one, so they are in no hash and no checksum. Nor does a replay work them out again:
 * the journal has each with its key, so that no later build can give a key to another event.
 */
@NullMarked
package dev.orrery.internal.outbox;

import org.jspecify.annotations.NullMarked;
