package dev.orrery.internal.world;

import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.host.ReplayBacklog;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A journal, and what to do with what comes of its replay.
 *
 * @param save the number of the save that it goes on from
 * @param migrated whether a migration has changed that save, so that no checksum can vouch for it
 * @param onChange gets each difference from the run that wrote it, or is null to refuse any
 * @param events gets the events
 */
public record ReplayPlan(
    Iterator<JournalEntry> journal,
    long save,
    boolean migrated,
    @Nullable Consumer<String> onChange,
    ReplayBacklog events) {}
