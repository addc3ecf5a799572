package dev.orrery.internal.access;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Catches misuse of slices' arrays, for the test kit. It copies each page that is lent, so it is
 * too slow for production.
 *
 * <p>When a slice ends, the world goes on with a copy of the page. The array that the user saw is
 * watched through the next tick, and any change to it is a write that came too late.
 */
public final class SliceAudit {
  private final List<Loan> open = new ArrayList<>();
  private List<Returned> returnedThisTick = new ArrayList<>();
  private List<Returned> returnedLastTick = List.of();
  private boolean lentInThisHook;

  private record Loan(PageSlice slice, Block block, Column column, boolean toWrite, Object before) {
    boolean isOf(Block otherBlock, Column otherColumn) {
      return block == otherBlock && column.equals(otherColumn);
    }

    IllegalStateException misuse(String how) {
      return new IllegalStateException(
          "the array of field %s from a slice of %s %s"
              .formatted(Names.quote(column.name()), slice.kind().name(), how));
    }
  }

  private record Returned(Loan loan, Object page, Object content) {}

  void lend(PageSlice slice, Block block, Column column, boolean toWrite) {
    if (!isLent(block, column)) {
      // A stray write must not reach a snapshot, even one that is then reported.
      block.writable(column);
    }
    lentInThisHook = true;
    open.add(new Loan(slice, block, column, toWrite, block.copyOfPage(column)));
  }

  void release(PageSlice slice) {
    List<Loan> loans = open.stream().filter(loan -> loan.slice == slice).toList();
    open.removeIf(loan -> loan.slice == slice);
    for (Loan loan : loans) {
      // A page that an outer slice still holds is that slice's to answer for.
      if (!isLent(loan.block, loan.column)) {
        Object page = loan.block.readable(loan.column);
        returnedThisTick.add(new Returned(loan, page, loan.block.copyOfPage(loan.column)));
        loan.block.replacePage(loan.column);
        checkChanges(loan, page, loans);
      }
    }
  }

  private static void checkChanges(Loan loan, Object page, List<Loan> ofSlice) {
    boolean mayWrite =
        ofSlice.stream().anyMatch(other -> other.toWrite && other.column.equals(loan.column));
    if (!mayWrite && !Objects.deepEquals(page, loan.before)) {
      throw loan.misuse("was taken with read(), and written to");
    }
    loan.slice
        .vacantIndexes(Array.getLength(page))
        .filter(index -> !Array.get(page, index).equals(Array.get(loan.before, index)))
        .findFirst()
        .ifPresent(
            index -> {
              throw loan.misuse(
                  "was written to at index " + index + ", outside the slice's start() and end()");
            });
  }

  /** Checks for late writes if the hook that has just run took any array. */
  public void finishHook() {
    if (lentInThisHook) {
      lentInThisHook = false;
      checkForLateWrites();
    }
  }

  /** Throws if an array that was given back has been written to since. */
  public void checkForLateWrites() {
    for (List<Returned> returned : List.of(returnedLastTick, returnedThisTick)) {
      for (Returned array : returned) {
        if (!Objects.deepEquals(array.page, array.content)) {
          throw array.loan.misuse("was written to after the slice had ended");
        }
      }
    }
  }

  /** Stops watching the arrays of the tick before last. */
  public void startTick() {
    returnedLastTick = returnedThisTick;
    returnedThisTick = new ArrayList<>();
  }

  private boolean isLent(Block block, Column column) {
    return open.stream().anyMatch(loan -> loan.isOf(block, column));
  }
}
