/** What fields, kinds and queries are made of. All of it is immutable and holds no world. */
@NullMarked
package dev.orrery.internal.field;

import org.jspecify.annotations.NullMarked;
