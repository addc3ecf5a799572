package dev.orrery.internal.model;

import java.util.List;
import java.util.Map;

/**
 * What a model says about its saves.
 *
 * @param records its messages, timers, commands, jobs, events and creation values, by simple name
 */
public record SaveDef(
    Versions versions, List<HostState> hostStates, Map<String, Class<?>> records) {}
