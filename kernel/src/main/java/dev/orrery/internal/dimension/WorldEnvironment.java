package dev.orrery.internal.dimension;

import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.shared.SharedStore;

/** What every dimension knows of the world. It changes only at a boundary. */
public record WorldEnvironment(
    long seed,
    Directory directory,
    SharedStore shared,
    JobScheduler jobs,
    Probe.Slot probes,
    ParallelFor parallelFor,
    boolean auditSlices) {}
