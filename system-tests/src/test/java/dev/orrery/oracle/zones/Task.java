package dev.orrery.oracle.zones;

/** Work that the host asks for, as a message or as a command. It may throw once all is done. */
record Task(String dimension, long key, boolean fails) {}
