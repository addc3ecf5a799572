package dev.orrery.oracle.zones;

import dev.orrery.Box;
import dev.orrery.space.Cell;
import java.util.List;
import java.util.function.Consumer;

/** A dimension, or one zone of it, as the rules see it on either side. */
interface Land {
  String name();

  long tick();

  Box zone();

  /** Loops over {@code all}. */
  void forEach(Consumer<Body> turn);

  Body spawn(Sort sort, long tag);

  List<Body> around(Cell centre, int radius);

  int soil(Cell cell);

  /** A sum of a box's cells, in which their order shows. */
  long survey(Box box);

  void setSoil(Cell cell, int value);

  void fill(Box box, int value);

  long score();

  void addToScore(long amount);

  /** Sends the dimension a message, which it then {@linkplain #log logs}. */
  void report(long number);

  /** Mixes a number into a variable. */
  void log(long number);

  static long mix(long digest, long number) {
    return Long.rotateLeft(digest * 0x9e3779b97f4a7c15L, 23) + number + 1;
  }
}
