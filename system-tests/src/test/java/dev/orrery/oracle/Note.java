package dev.orrery.oracle;

/** The record that messages, timers and a value field carry. */
record Note(long number) {}
