package dev.orrery.lua.internal.job;

import dev.orrery.lua.internal.value.CompiledFunction;
import java.util.List;
import java.util.Map;

/**
 * What a dimension's jobs can use.
 *
 * @param files the engine's preloads, and then its script's. Equal lists are one object.
 * @param functions the jobs that its script declares
 */
public record Kit(List<Preload> files, Map<String, CompiledFunction> functions) {}
