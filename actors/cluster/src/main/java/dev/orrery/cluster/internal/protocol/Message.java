package dev.orrery.cluster.internal.protocol;

/** Anything that one node sends to another. No two of these records have one simple name. */
public sealed interface Message permits ToNode, ToShard, ToHost, ToClock, Reply {}
