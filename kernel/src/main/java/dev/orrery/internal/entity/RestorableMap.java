package dev.orrery.internal.entity;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A map in the order of insertion, which can put a removed entry back in its place in constant
 * time. A {@code LinkedHashMap} cannot, and takes less memory.
 */
class RestorableMap extends AbstractMap<Object, Object> {
  private final Map<Object, Node> nodes;

  /** In the ring of nodes, it follows the last and precedes the first. */
  private final Node end = new Node("", "");

  /** A node that has been removed still knows the neighbours that it had. */
  @SuppressWarnings("serial") // It is never serialized.
  private static final class Node extends SimpleEntry<Object, Object> {
    Node previous = this;
    Node next = this;

    Node(Object key, Object value) {
      super(key, value);
    }
  }

  RestorableMap(Map<Object, Object> entries) {
    this(entries.size());
    entries.forEach(this::put);
  }

  /** An empty one with room for that many entries. */
  RestorableMap(int room) {
    nodes = new HashMap<>(room / 3 * 4 + 4);
  }

  /** The step that undoes the removal of a key that is here, once all later changes are undone. */
  Runnable restorerOf(Object key) {
    Node node = Objects.requireNonNull(nodes.get(key));
    return () -> link(node);
  }

  /** The key before one that is here, or null for the first. */
  final @Nullable Object keyBefore(Object key) {
    return keyOf(Objects.requireNonNull(nodes.get(key)).previous);
  }

  /** The key after one that is here, or null for the last. */
  final @Nullable Object keyAfter(Object key) {
    return keyOf(Objects.requireNonNull(nodes.get(key)).next);
  }

  @SuppressWarnings("ReferenceEquality") // Entries are equal by their keys and values.
  private @Nullable Object keyOf(Node node) {
    return node == end ? null : node.getKey();
  }

  @Override
  public int size() {
    return nodes.size();
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return nodes.containsKey(key);
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    Node node = nodes.get(key);
    return node == null ? null : node.getValue();
  }

  @Override
  public @Nullable Object put(Object key, Object value) {
    Node known = nodes.get(key);
    if (known != null) {
      return known.setValue(value);
    }
    Node node = new Node(key, value);
    node.previous = end.previous;
    node.next = end;
    link(node);
    return null;
  }

  @Override
  public @Nullable Object remove(@Nullable Object key) {
    Node node = nodes.remove(key);
    if (node == null) {
      return null;
    }
    node.previous.next = node.next;
    node.next.previous = node.previous;
    return node.getValue();
  }

  @Override
  public Set<Entry<Object, Object>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<Object, Object>> iterator() {
        return new Walk();
      }

      @Override
      public int size() {
        return nodes.size();
      }
    };
  }

  private void link(Node node) {
    nodes.put(node.getKey(), node);
    node.previous.next = node;
    node.next.previous = node;
  }

  /** The entry that it gave last may be removed from the map, and the walk goes on. */
  @SuppressWarnings("ReferenceEquality") // Entries are equal by their keys and values.
  private final class Walk implements Iterator<Entry<Object, Object>> {
    private Node last = end;

    @Override
    public boolean hasNext() {
      return last.next != end;
    }

    @Override
    public Entry<Object, Object> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      last = last.next;
      return last;
    }

    @Override
    public void remove() {
      RestorableMap.this.remove(last.getKey());
    }
  }
}
