package dev.orrery;

/**
 * A run of entities of one kind, as primitive arrays. Loop from {@link #start} to {@link #end}. Or
 * loop over the slice itself, which is the fastest way through handles.
 *
 * <p>The arrays are the world's own. Touch only that range, write only to arrays from {@code
 * write}, and keep none past the call that was given this slice. The test kit looks for those
 * mistakes. A field taken with {@code read} cannot be written for these entities until the slice
 * ends, so take it with {@code write} to do both.
 */
public interface Slice extends Iterable<Entity> {
  /** The kind of these entities. */
  Kind kind();

  /** The index of the first entity. It is not always 0. */
  int start();

  /** The index after that of the last entity. */
  int end();

  /** A handle to the entity at an index, for all that arrays cannot do. */
  Entity entity(int index);

  /** A field to read. */
  boolean[] read(BooleanField field);

  /** A field to read. */
  int[] read(IntField field);

  /** A field to read. */
  long[] read(LongField field);

  /** A field to read. */
  float[] read(FloatField field);

  /** A field to read. */
  double[] read(DoubleField field);

  /** A field to read and write. */
  boolean[] write(BooleanField field);

  /** A field to read and write. */
  int[] write(IntField field);

  /** A field to read and write. */
  long[] write(LongField field);

  /** A field to read and write. */
  float[] write(FloatField field);

  /** A field to read and write. */
  double[] write(DoubleField field);
}
