/**
 * Where saves are kept, and how to read and write them with no simulation running. A simulation
 * saves itself once {@code orrery.save.folder} is set.
 */
@NullMarked
package dev.orrery.persistence;

import org.jspecify.annotations.NullMarked;
