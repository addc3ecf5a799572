package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.internal.access.SearchResultList;
import dev.orrery.space.Contacts;

/** A searcher of a network, or one of its results. */
final class ContactList extends SearchResultList implements Contacts {
  private final ContactSearch search;

  ContactList(ContactSearch search, boolean isResult) {
    super(search, isResult);
    this.search = search;
  }

  @Override
  public Contacts of(Entity entity) {
    return search.of(entity);
  }

  @Override
  public Contacts leadingTo(Entity entity) {
    return search.leadingTo(entity);
  }

  @Override
  public double weight(int index) {
    return search.weight(checked(index));
  }
}
