package dev.orrery.lua.internal.pattern;

import dev.orrery.lua.internal.pattern.CompiledPattern.Item.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled pattern. It has no alternatives or loops, so its captures are known beforehand. */
final class CompiledPattern {
  /**
   * One element of a compiled pattern.
   *
   * @param set the bytes that it accepts, or that open a balanced run
   * @param operand the index of its capture, or the byte that closes a balanced run
   * @param weight the steps that the native matcher takes over one byte, as it rereads a set's text
   */
  record Item(Kind kind, ByteSet set, int operand, int weight) {
    enum Kind {
      ONE,
      OPTIONAL,
      /** {@code x*}. A {@code x+} is compiled as {@code xx*}. */
      GREEDY,
      LAZY,
      OPEN,
      CLOSE,
      POSITION,
      BACK_REFERENCE,
      BALANCED,
      FRONTIER,
      AT_END,
      /** The pattern is malformed from here on, which is an error only if a match gets this far. */
      FAULT,
      ACCEPT
    }

    static Item of(Kind kind, int operand) {
      return new Item(kind, ByteSet.NONE, operand, 1);
    }

    Item as(Kind other) {
      return new Item(other, set, operand, weight);
    }

    /** Whether a match can come back to this item, to try it at another length. */
    boolean isChoice() {
      return kind == Kind.OPTIONAL || kind == Kind.GREEDY || kind == Kind.LAZY;
    }
  }

  /** What a capture is once the whole pattern has matched. */
  enum Capture {
    TEXT,
    POSITION,
    UNFINISHED
  }

  /** Ends in {@link Kind#ACCEPT} or {@link Kind#FAULT}. */
  final Item[] items;

  final List<Capture> captures;
  final boolean anchored;

  /** The message of the item {@link Kind#FAULT}, if there is one. */
  final @Nullable String fault;

  final int choices;

  /** A match that starts on any other byte fails at once. */
  final ByteSet starts;

  /** The most steps that the native matcher takes for one step of {@link PatternMatcher}. */
  final int weight;

  private final boolean looksAround;

  CompiledPattern(
      List<Item> items, List<Capture> captures, boolean anchored, @Nullable String fault) {
    this.items = items.toArray(new Item[0]);
    this.captures = List.copyOf(captures);
    this.anchored = anchored;
    this.fault = fault;
    int choiceCount = 0;
    int heaviest = 1;
    boolean looks = anchored;
    for (Item item : items) {
      choiceCount += item.isChoice() ? 1 : 0;
      heaviest = Math.max(heaviest, item.weight());
      looks |= item.kind() == Kind.FRONTIER || item.kind() == Kind.AT_END;
    }
    choices = choiceCount;
    weight = heaviest + captures.size();
    looksAround = looks;
    starts = startsOf(items);
  }

  /** Whether no subject can make this pattern raise an error. */
  boolean isWellFormed() {
    return fault == null && !captures.contains(Capture.UNFINISHED);
  }

  /** Whether a match is the same in any part of the subject that contains it. */
  boolean ignoresEnvironment() {
    return !looksAround && !captures.contains(Capture.POSITION);
  }

  private static ByteSet startsOf(List<Item> items) {
    for (Item item : items) {
      if (item.kind() == Kind.ONE || item.kind() == Kind.BALANCED) {
        return item.set();
      }
      if (item.kind() != Kind.OPEN && item.kind() != Kind.POSITION) {
        break;
      }
    }
    return ByteSet.ALL;
  }
}
