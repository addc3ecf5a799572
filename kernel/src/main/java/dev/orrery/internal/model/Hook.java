package dev.orrery.internal.model;

/** A user's code, and the name by which failures and the watchdog call it. */
public record Hook<T>(String name, T code) {}
