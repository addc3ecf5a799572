package dev.orrery.internal.model;

import dev.orrery.EndCause;
import dev.orrery.Model;
import dev.orrery.Query;

/** A hook for the end of each entity that a query matches. */
public record EndHook(Query kinds, Model.EntityHook<EndCause> code) {}
