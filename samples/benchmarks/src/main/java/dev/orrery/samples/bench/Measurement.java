package dev.orrery.samples.bench;

/**
 * What a benchmark found.
 *
 * @param value the median over the forks
 * @param detail the two sides' times, for a ratio
 */
public record Measurement(double value, double low, double high, String detail) {}
