package dev.orrery.samples.bench;

import dev.orrery.DimensionView;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.IntGrid;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.samples.Terrain;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;

/** The bytes of a world as plain arrays, and what a program with no Orrery would do with them. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is allocated here.
final class WorldBytes {
  private static final int ARRAY_BYTES = 32 << 10;

  private final List<byte[]> arrays = new ArrayList<>();
  private ByteBuffer open = newArray();

  WorldBytes(Snapshot world, Model model, boolean hasTerrain) {
    for (DimensionView dimension : world.dimensions()) {
      if (hasTerrain) {
        IntGrid blocks = dimension.layer(Terrain.BLOCKS);
        blocks.patches().forEach(patch -> arrays.add(blocks.read(patch).toBytes()));
      }
      for (Kind kind : model.kinds()) {
        dimension.all(kind).forEach(entity -> room(Long.BYTES).putLong(entity.id().value()));
        kind.fields().forEach(field -> dimension.all(kind).forEach(entity -> add(entity, field)));
      }
    }
    arrays.add(Arrays.copyOf(open.array(), open.position()));
  }

  long size() {
    return arrays.stream().mapToLong(array -> array.length).sum();
  }

  List<byte[]> copy() {
    return arrays.stream().map(byte[]::clone).toList();
  }

  /** One checksummed frame, on this thread, and durable like a save. */
  void compressTo(Path file) {
    try (FileChannel channel =
            FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        LZ4FrameOutputStream out =
            new LZ4FrameOutputStream(
                Channels.newOutputStream(channel),
                LZ4FrameOutputStream.BLOCKSIZE.SIZE_256KB,
                LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
                LZ4FrameOutputStream.FLG.Bits.CONTENT_CHECKSUM)) {
      for (byte[] array : arrays) {
        out.write(array);
      }
      out.flush();
      channel.force(true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<byte[]> decompressFrom(Path file) throws IOException {
    List<byte[]> read = new ArrayList<>();
    try (InputStream in = new LZ4FrameInputStream(Files.newInputStream(file))) {
      for (byte[] array : arrays) {
        byte[] cells = new byte[array.length];
        Duel.check(
            in.readNBytes(cells, 0, cells.length) == cells.length, "the baseline's file is short");
        read.add(cells);
      }
    }
    return read;
  }

  private void add(Entity entity, Field field) {
    if (field instanceof DoubleField real) {
      room(Double.BYTES).putDouble(entity.get(real));
    } else {
      room(Integer.BYTES).putInt(entity.get((IntField) field));
    }
  }

  private ByteBuffer room(int bytes) {
    if (open.remaining() < bytes) {
      arrays.add(open.array());
      open = newArray();
    }
    return open;
  }

  private static ByteBuffer newArray() {
    return ByteBuffer.allocate(ARRAY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }
}
