package dev.orrery.internal.dimension;

import dev.orrery.internal.base.Gang;
import dev.orrery.internal.desk.JobOffice;
import dev.orrery.internal.probe.ProbeSlot;
import dev.orrery.internal.shared.Shared;

/** What every dimension knows of the world. It changes only at a boundary. */
public record Surroundings(
    long seed,
    Directory directory,
    Shared shared,
    JobOffice jobs,
    ProbeSlot probes,
    Gang gang,
    boolean auditSlices) {}
