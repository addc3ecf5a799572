package dev.orrery.samples.server;

/** An event for the operator to read: chat, a join or a death, say. */
record Notice(String text) {}
