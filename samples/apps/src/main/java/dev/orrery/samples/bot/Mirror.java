package dev.orrery.samples.bot;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A client's copy of what its player sees. A line that does not fit the copy throws. */
public final class Mirror {
  private final Map<String, Map<String, String>> entities = new TreeMap<>();
  private String dimension = "";
  private int minX;
  private int minZ;
  private int width;
  private int depth;
  private byte[] cells = new byte[0];

  /**
   * All that a mirror held at one moment.
   *
   * @param entities by id, each with its fields and its {@code kind}
   * @param walls the cells that are not open
   */
  public record Scene(
      String dimension,
      List<Integer> box,
      Map<String, Map<String, String>> entities,
      Map<Cell, Integer> walls) {}

  /** A square of the ground. */
  public record Cell(int x, int z) {}

  /** Applies one line of an update. */
  void apply(String line) {
    String[] words = line.split(" ", -1);
    switch (words[0]) {
      case "view" -> {
        dimension = words[1];
        entities.clear();
        width = 0;
        depth = 0;
      }
      case "leave" -> check(entities.remove(words[1]) != null, line);
      case "enter" -> {
        check(entities.put(words[1], new TreeMap<>(Map.of("kind", words[2]))) == null, line);
        set(words, 3);
      }
      case "change" -> set(words, 2);
      case "box" -> moveBox(number(words, 1), number(words, 2), number(words, 3), number(words, 4));
      case "cells" -> fill(number(words, 1), number(words, 2), number(words, 3), words[4]);
      default -> check(words[0].equals("tick"), line);
    }
  }

  Scene scene() {
    Map<String, Map<String, String>> copies = new TreeMap<>();
    entities.forEach((id, fields) -> copies.put(id, Map.copyOf(fields)));
    Map<Cell, Integer> walls = new HashMap<>();
    walls().forEach(cell -> walls.put(cell, (int) cells[indexOf(cell.x, cell.z)]));
    return new Scene(
        dimension, List.of(minX, minZ, minX + width - 1, minZ + depth - 1), copies, walls);
  }

  Map<String, Map<String, String>> entities() {
    return entities;
  }

  /** The middle of the box, where the player stands. */
  Cell centre() {
    return new Cell(minX + width / 2, minZ + depth / 2);
  }

  boolean isOpen(Cell cell) {
    return contains(cell.x, cell.z) && cells[indexOf(cell.x, cell.z)] == 0;
  }

  List<Cell> walls() {
    List<Cell> walls = new ArrayList<>();
    for (int i = 0; i < width * depth; i++) {
      if (cells[i] != 0) {
        walls.add(new Cell(minX + i % width, minZ + i / width));
      }
    }
    return walls;
  }

  private void set(String[] words, int first) {
    Map<String, String> fields = entities.get(words[1]);
    if (fields == null) {
      throw new IllegalStateException("entity " + words[1] + " has changed, but is not in view");
    }
    for (int i = first; i < words.length; i++) {
      int equals = words[i].indexOf('=');
      fields.put(words[i].substring(0, equals), words[i].substring(equals + 1));
    }
  }

  private void moveBox(int left, int top, int right, int bottom) {
    byte[] moved = new byte[(right - left + 1) * (bottom - top + 1)];
    int at = 0;
    for (int z = top; z <= bottom; z++) {
      for (int x = left; x <= right; x++) {
        // No cell of the server's is -1, so one that it never sends stands out.
        moved[at++] = contains(x, z) ? cells[indexOf(x, z)] : -1;
      }
    }
    cells = moved;
    minX = left;
    minZ = top;
    width = right - left + 1;
    depth = bottom - top + 1;
  }

  private void fill(int left, int top, int rowLength, String hex) {
    byte[] values = HexFormat.of().parseHex(hex);
    for (int i = 0; i < values.length; i++) {
      int x = left + i % rowLength;
      int z = top + i / rowLength;
      check(contains(x, z), "cells outside the box");
      cells[indexOf(x, z)] = values[i];
    }
  }

  private boolean contains(int x, int z) {
    return x >= minX && x < minX + width && z >= minZ && z < minZ + depth;
  }

  private int indexOf(int x, int z) {
    return (z - minZ) * width + x - minX;
  }

  private static int number(String[] words, int position) {
    return Integer.parseInt(words[position]);
  }

  private static void check(boolean holds, String line) {
    if (!holds) {
      throw new IllegalStateException("the server sent what does not fit the view: " + line);
    }
  }
}
