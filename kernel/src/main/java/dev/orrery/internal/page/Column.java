package dev.orrery.internal.page;

import org.jspecify.annotations.Nullable;

/**
 * One column of a table.
 *
 * @param index its position in the page table for its type of array: the page to read is at {@code
 *     index}, and the page to write at {@code index + 1}
 * @param initial what a new row holds, boxed
 * @param managed whether users may only read it, since a space or a parameter keeps it in order
 */
public record Column(
    String name, ArrayType arrayType, int index, @Nullable Object initial, boolean managed) {
  /** The column with that number among the columns with its type of array. */
  public static Column numbered(
      String name, ArrayType arrayType, int number, @Nullable Object initial) {
    return new Column(name, arrayType, 2 * number, initial, false);
  }
}
