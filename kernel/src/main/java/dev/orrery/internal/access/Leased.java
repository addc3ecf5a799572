package dev.orrery.internal.access;

/** What every view of a dimension also is. */
public interface Leased {
  Lease lease();
}
