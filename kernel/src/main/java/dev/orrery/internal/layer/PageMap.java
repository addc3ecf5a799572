package dev.orrery.internal.layer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one layer, in groups.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A page, a group or the map of groups is changed in place only if it bears this one's mark.
 *   <li>Sharing takes a new mark. So it copies nothing, whatever the size, and a later write copies
 *       the map of groups, one group and one page.
 * </ul>
 */
final class PageMap {
  private static final int GROUP_BITS = 8;

  /** A group has 2 to the power of this many pages along z. The other bits go to x and y. */
  private final int bitsZ;

  private Map<PageKey, Group> groups = Map.of();
  private boolean ownsGroups;
  private Object mark = new Object();
  private int size;

  /** Readers of a snapshot may race to set it, which is harmless. */
  private @Nullable Group recent;

  /** One page. */
  record Page(PageKey key, Object cells, Object mark) {}

  private static final class Group {
    final PageKey key;
    final @Nullable Page[] pages;
    final Object mark;

    Group(PageKey key, @Nullable Page[] pages, Object mark) {
      this.key = key;
      this.pages = pages;
      this.mark = mark;
    }
  }

  PageMap(boolean flat) {
    bitsZ = flat ? 0 : 2;
  }

  /** A copy that shares every page. A frozen one is left as it is, so any thread may ask that. */
  PageMap share() {
    PageMap copy = new PageMap(bitsZ == 0);
    copy.groups = groups;
    copy.size = size;
    if (ownsGroups) {
      ownsGroups = false;
      mark = new Object();
    }
    return copy;
  }

  int size() {
    return size;
  }

  @Nullable Page get(PageKey key) {
    Group group = groupOf(key);
    return group == null ? null : group.pages[slotOf(key)];
  }

  boolean owns(Page page) {
    return page.mark == mark;
  }

  /** Takes over an array as a page that may be written. */
  void putOwn(PageKey key, Object cells) {
    put(key, new Page(key, cells, mark));
  }

  /** Sets a page, or with null removes it. */
  void put(PageKey key, @Nullable Page page) {
    if (!ownsGroups) {
      groups = new HashMap<>(groups);
      ownsGroups = true;
    }
    Group group = groupOf(key);
    recent = null;
    if (group == null || group.mark != mark) {
      group =
          new Group(
              groupKeyOf(key),
              group == null ? new Page[1 << GROUP_BITS] : group.pages.clone(),
              mark);
      groups.put(group.key, group);
    }
    int slot = slotOf(key);
    size += (page == null ? 0 : 1) - (group.pages[slot] == null ? 0 : 1);
    group.pages[slot] = page;
    if (page == null && Arrays.stream(group.pages).allMatch(Objects::isNull)) {
      groups.remove(group.key);
    }
  }

  /** All pages, in no order. */
  Stream<Page> pages() {
    return groups.values().stream().flatMap(PageMap::pagesOf);
  }

  /** The keys of the pages that are not the very same in another map, some of them twice. */
  Stream<PageKey> keysNotSharedWith(PageMap other) {
    return Stream.concat(notIn(other), other.notIn(this)).map(Page::key);
  }

  @SuppressWarnings("ReferenceEquality") // Sharing is identity.
  private Stream<Page> notIn(PageMap other) {
    return groups.values().stream()
        .filter(group -> other.groups.get(group.key) != group)
        .flatMap(PageMap::pagesOf)
        .filter(page -> other.get(page.key) != page);
  }

  private static Stream<Page> pagesOf(Group group) {
    return Arrays.stream(group.pages).filter(Objects::nonNull);
  }

  private @Nullable Group groupOf(PageKey key) {
    Group group = recent;
    if (group == null || !group.key.equals(groupKeyOf(key))) {
      group = groups.get(groupKeyOf(key));
      recent = group;
    }
    return group;
  }

  private PageKey groupKeyOf(PageKey key) {
    int bits = (GROUP_BITS - bitsZ) / 2;
    return new PageKey(key.x() >> bits, key.y() >> bits, key.z() >> bitsZ);
  }

  private int slotOf(PageKey key) {
    int bits = (GROUP_BITS - bitsZ) / 2;
    int mask = (1 << bits) - 1;
    return ((key.z() & ((1 << bitsZ) - 1)) << bits | (key.y() & mask)) << bits | (key.x() & mask);
  }
}
