package dev.orrery.internal.layer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one layer, in groups of 256, found by their coordinates.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A page, a group or the map of groups is changed in place only if it bears this one's mark.
 *   <li>Sharing takes a new mark. So it copies nothing, whatever the size, and a later write copies
 *       the map of groups, one group and one page.
 *   <li>A page is written with no notice only if it bears the write mark too. Sealing takes a new
 *       one, so the next write puts the page again, with no copy.
 *   <li>A draft has only the groups that it has changed, and finds the others in its base.
 * </ul>
 */
final class PageMap {
  private static final int GROUP_BITS = 8;

  /** A group has 2 to the power of this many pages along z. The other bits go to x and y. */
  private final int bitsZ;

  private final int bitsXy;

  private Map<PageKey, Group> groups = Map.of();
  private boolean ownsGroups;
  private Object mark = new Object();
  private Page.WriteMark writeMark = new Page.WriteMark(true);
  private int size;

  /** How many pages have been put with the write mark. */
  private int openPages;

  /** In a draft: the groups of the map that it was made of. */
  private Map<PageKey, Group> base = Map.of();

  /** Null unless the pages that are put from now on may leave memory. */
  @Nullable Residency residency;

  /** The keys that have been put since the last seal. Null until the first. */
  private @Nullable Set<PageKey> changed;

  /** It grows whenever a page is swapped, or may no longer be written. */
  long version;

  /** Readers of a snapshot may race to set it, which is harmless. */
  private @Nullable Group recent;

  @SuppressWarnings("ArrayRecordComponent") // It is compared only by identity.
  private record Group(PageKey key, @Nullable Page[] pages, Object mark) {}

  PageMap(boolean flat) {
    bitsZ = flat ? 0 : 2;
    bitsXy = (GROUP_BITS - bitsZ) / 2;
  }

  /** A copy that shares every page. A frozen one is left as it is, so any thread may ask that. */
  PageMap share() {
    PageMap copy = new PageMap(bitsZ == 0);
    copy.groups = groups;
    copy.size = size;
    copy.residency = residency;
    if (ownsGroups) {
      ownsGroups = false;
      mark = new Object();
      closeWrites();
    }
    return copy;
  }

  /** A copy that shares every page, and is good only while this one is not written to. */
  PageMap draft() {
    PageMap copy = new PageMap(bitsZ == 0);
    copy.base = groups;
    copy.size = size;
    return copy;
  }

  int size() {
    return size;
  }

  @Nullable Page get(PageKey key) {
    return get(key.x(), key.y(), key.z());
  }

  /** The page with those coordinates, if there is one. */
  @Nullable Page get(int x, int y, int z) {
    Group group = groupAt(x >> bitsXy, y >> bitsXy, z >> bitsZ);
    return group == null ? null : group.pages[slotOf(x, y, z)];
  }

  /** Whether a page may be written as it is. */
  boolean owns(Page page) {
    return page.writeMark == writeMark;
  }

  /** Whether no other map has a page, so that it may be written if it is also put again. */
  boolean isUnshared(Page page) {
    return page.mark == mark;
  }

  /**
   * Gives the keys whose pages may have changed since the last call, and sees that the next write
   * to any page is noticed. The first call gives none.
   */
  Set<PageKey> seal() {
    if (changed != null && changed.isEmpty()) {
      return Set.of();
    }
    Set<PageKey> keys = changed == null ? Set.of() : changed;
    changed = new HashSet<>();
    closeWrites();
    return keys;
  }

  /** Sees that the next write to any page puts it again. Until then it may leave memory. */
  void closeWrites() {
    if (openPages > 0) {
      openPages = 0;
      writeMark.isOpen = false;
      writeMark = new Page.WriteMark(true);
    }
    version++;
  }

  /** Takes over an array as a page that may be written. */
  void putOwn(PageKey key, Object cells) {
    if (residency != null && openPages >= residency.mostOpenPages) {
      closeWrites();
    }
    Page before = get(key);
    if (before != null && before.holds(cells)) {
      before.supersede();
    }
    openPages++;
    putNew(new Page(key, cells, mark, writeMark, residency));
  }

  /** Takes an array as a page that is copied before it is written to. */
  Page adopt(PageKey key, Object cells) {
    Page page = new Page(key, cells, Page.WriteMark.NONE, Page.WriteMark.NONE, residency);
    putNew(page);
    return page;
  }

  private void putNew(Page page) {
    put(page.key, page);
    page.admit();
  }

  /** Sets a page, or with null removes it. */
  void put(PageKey key, @Nullable Page page) {
    version++;
    if (changed != null) {
      changed.add(key);
    }
    if (!ownsGroups) {
      groups = new HashMap<>(groups);
      ownsGroups = true;
    }
    PageKey groupKey = new PageKey(key.x() >> bitsXy, key.y() >> bitsXy, key.z() >> bitsZ);
    Group group = groupOf(groupKey);
    recent = null;
    if (group == null || group.mark != mark) {
      group =
          new Group(
              groupKey, group == null ? new Page[1 << GROUP_BITS] : group.pages.clone(), mark);
      groups.put(group.key, group);
    }
    int slot = slotOf(key.x(), key.y(), key.z());
    size += (page == null ? 0 : 1) - (group.pages[slot] == null ? 0 : 1);
    group.pages[slot] = page;
    if (page == null && base.isEmpty() && Arrays.stream(group.pages).allMatch(Objects::isNull)) {
      groups.remove(group.key);
    }
  }

  /** Lets go of the pages of a draft. */
  void clear() {
    groups = Map.of();
    base = Map.of();
    ownsGroups = false;
    recent = null;
    size = 0;
    version++;
  }

  /** All pages, in no order. */
  Stream<Page> pages() {
    Stream<Group> unchanged = base.values().stream().filter(each -> !groups.containsKey(each.key));
    return Stream.concat(groups.values().stream(), unchanged).flatMap(PageMap::pagesOf);
  }

  /** How many pages of a map that is no draft are only on disk. The tick waits, so no stream. */
  long countOnDisk() {
    long count = 0;
    for (Group group : groups.values()) {
      for (Page page : group.pages) {
        count += page == null || page.isInMemory() ? 0 : 1;
      }
    }
    return count;
  }

  /** The pages over some {@linkplain PageKey#square squares}, in no order. */
  Stream<Page> pagesOver(Set<PageKey> squares, int bits) {
    int common = Math.max(bits, bitsXy);
    Set<PageKey> coarse = new HashSet<>();
    squares.forEach(key -> coarse.add(key.square(common - bits)));
    return groups.values().stream()
        .filter(group -> coarse.contains(group.key.square(common - bitsXy)))
        .flatMap(PageMap::pagesOf)
        .filter(page -> squares.contains(page.key.square(bits)));
  }

  /** The keys of the pages that are not the very same in another map, some of them twice. */
  Stream<PageKey> keysNotSharedWith(PageMap other) {
    return Stream.concat(notIn(other), other.notIn(this)).map(page -> page.key);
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

  private @Nullable Group groupAt(int x, int y, int z) {
    Group group = recent;
    if (group == null || ((group.key.x() ^ x) | (group.key.y() ^ y) | (group.key.z() ^ z)) != 0) {
      group = groupOf(new PageKey(x, y, z));
      recent = group;
    }
    return group;
  }

  private @Nullable Group groupOf(PageKey key) {
    Group own = groups.get(key);
    return own != null ? own : base.get(key);
  }

  private int slotOf(int x, int y, int z) {
    int mask = (1 << bitsXy) - 1;
    return ((z & ((1 << bitsZ) - 1)) << bitsXy | (y & mask)) << bitsXy | (x & mask);
  }
}
