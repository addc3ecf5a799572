package dev.orrery.persistence.internal.save;

import dev.orrery.internal.codec.SaveEncoder.Listing;
import dev.orrery.persistence.internal.store.FileName;
import java.util.List;

/** The dimensions that one node has written for a save. */
public record SaveShare(List<Listing> dimensions, List<Pack> packs, long entities) {
  /** A pack that the dimensions need. */
  public record Pack(FileName file, Manifest.Use use) {}
}
