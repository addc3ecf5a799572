/**
 * Maps a world's state to the plain values and pages of saves, journals, exports and messages, and
 * back. It knows nothing of files: it hands out and asks for the content of frames.
 *
 * <p>The state names its own members, through a {@code StateEncoder} and a {@code RecordReader}.
 * Those names, and the names here, are a part of the format. Loading goes by the types that the
 * model declares: a name in a file only picks among those.
 */
@NullMarked
package dev.orrery.internal.codec;

import org.jspecify.annotations.NullMarked;
