package dev.orrery.internal.entity;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a list field's cell holds. Only the population whose mark it bears may change it. */
public record StoredList(Object mark, List<Object> items) {
  /** The items in a cell, which the caller must not change. */
  public static List<Object> itemsOf(@Nullable Object cell) {
    return cell == null ? List.of() : ((StoredList) cell).items;
  }
}
