package dev.orrery.lua.internal.job;

import dev.orrery.lua.internal.library.ScriptFolder;
import dev.orrery.lua.internal.sandbox.Chunk;

/** A file that a worker runs before any job, and the files that it may {@code dofile}. */
public record Preload(Chunk chunk, ScriptFolder folder) {}
