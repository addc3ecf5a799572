package dev.orrery.internal.access;

/** Implemented by every {@link dev.orrery.DimensionView}, so that a space can reach its lease. */
public interface Leased {
  Lease lease();
}
