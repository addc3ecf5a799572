package dev.orrery.oracle;

/**
 * What a command of the program answers.
 *
 * @param entity the id of one that it came across, or 0
 * @param digest of the journal that it wrote to
 */
record Answer(long entity, int digest) {}
