package dev.orrery.persistence.internal.save;

import dev.orrery.internal.codec.SaveEncoder.Listing;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.persistence.internal.pack.PackWriter;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.persistence.internal.store.FileName;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The dimensions that one node has written for a save. */
public record SaveShare(List<Listing> dimensions, List<Pack> packs, long entities) {
  /** A pack that the dimensions need. */
  public record Pack(FileName file, Manifest.Use use) {}

  /** Writes one node's dimensions for the saves of one epoch. One thread at a time may use it. */
  public static final class Writer {
    private final Epoch epoch;
    private final PagePacker packer = new PagePacker();
    private long lastNumber = -1;
    private Map<FileName, Manifest.Use> lastFiles = Map.of();

    public Writer(Epoch epoch) {
      this.epoch = epoch;
    }

    /**
     * Writes a share, durably.
     *
     * @param published the number of the last save that was published
     */
    public SaveShare write(
        List<WorldSnapshot.Part> dimensions, long number, PackWriter.Turn turn, long published)
        throws IOException {
      if (published == lastNumber) {
        packer.published(lastFiles);
      }
      PagePacker.Packed packed =
          packer.pack(
              epoch::isIntact,
              epoch::put,
              number,
              turn,
              (encoder, frames) -> encoder.encode(dimensions, frames));
      lastNumber = number;
      lastFiles = packed.files();
      return new SaveShare(
          packed.encoded().dimensions(),
          lastFiles.entrySet().stream()
              .map(file -> new SaveShare.Pack(file.getKey(), file.getValue()))
              .toList(),
          packed.encoded().entities());
    }
  }
}
