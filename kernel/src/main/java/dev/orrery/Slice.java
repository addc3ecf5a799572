package dev.orrery;

/**
 * A range of entities of one kind, as primitive arrays. Loop from {@link #start} to {@link #end}.
 * Or loop over the slice itself, which is the fastest way through handles.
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

  /** The field's array, only to read, from {@link #start} up to but excluding {@link #end}. */
  boolean[] read(BooleanField field);

  /** The field's array, only to read, from {@link #start} up to but excluding {@link #end}. */
  int[] read(IntField field);

  /** The field's array, only to read, from {@link #start} up to but excluding {@link #end}. */
  long[] read(LongField field);

  /** The field's array, only to read, from {@link #start} up to but excluding {@link #end}. */
  float[] read(FloatField field);

  /** The field's array, only to read, from {@link #start} up to but excluding {@link #end}. */
  double[] read(DoubleField field);

  /** The field's array, to read and write, from {@link #start} up to but excluding {@link #end}. */
  boolean[] write(BooleanField field);

  /** The field's array, to read and write, from {@link #start} up to but excluding {@link #end}. */
  int[] write(IntField field);

  /** The field's array, to read and write, from {@link #start} up to but excluding {@link #end}. */
  long[] write(LongField field);

  /** The field's array, to read and write, from {@link #start} up to but excluding {@link #end}. */
  float[] write(FloatField field);

  /** The field's array, to read and write, from {@link #start} up to but excluding {@link #end}. */
  double[] write(DoubleField field);
}
