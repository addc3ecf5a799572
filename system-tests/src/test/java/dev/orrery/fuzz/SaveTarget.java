package dev.orrery.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.orrery.FailurePolicy;
import dev.orrery.LocalSimulation;
import dev.orrery.Query;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.internal.codec.SaveDecoder;
import dev.orrery.internal.codec.SaveEncoder.Section;
import dev.orrery.internal.codec.ValueEncoder;
import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.internal.format.ByteSink;
import dev.orrery.internal.format.ByteSource;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.format.ValueReader;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.Saves;
import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.persistence.internal.store.FileName;
import java.io.ByteArrayOutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jpountz.xxhash.XXHashFactory;

/**
 * Puts the input in place of a manifest, a section or a dimension's index, with every checksum
 * right.
 */
final class SaveTarget implements Target {
  private static final long NUMBER = 3;
  private static final String MANIFEST = FileName.manifest(NUMBER).toString();
  private static final FileName PACK = FileName.pack(NUMBER, 99);
  private static final String OPENING = "{\n  \"checksum\" : \"%08x\"";
  private static final int FRAME_HEADER_BYTES = 7;
  private static final List<Section> SECTIONS = List.of(Section.values());

  private final Specimen specimen = new Specimen();
  private final String manifest =
      new String(specimen.files.get(MANIFEST), ISO_8859_1).substring(OPENING.formatted(0).length());
  private final byte[] frameHeader =
      Arrays.copyOf(specimen.files.get(FileName.pack(NUMBER, 1).toString()), FRAME_HEADER_BYTES);
  private final List<byte[]> examples = new ArrayList<>();
  private final List<Struct> listings = new ArrayList<>();

  SaveTarget() {
    SaveStore store = specimen.store(Map.of());
    new Catalog(store)
        .read(
            NUMBER,
            (saved, decoder) -> {
              examples.add(Target.input(0, manifest.getBytes(ISO_8859_1)));
              SECTIONS.forEach(
                  section -> addExample(contentOf(saved.sections().get(section), decoder)));
              byte[] listed = contentOf(saved.sections().get(Section.DIMENSIONS), decoder);
              for (Object listing : (List<?>) new ValueReader(ByteSource.of(listed)).read()) {
                listings.add((Struct) listing);
                addExample(contentOf(((Struct) listing).get("index", Blob.class), decoder));
              }
              return true;
            });
  }

  @Override
  public List<byte[]> examples() {
    return examples;
  }

  @Override
  public boolean accepts(byte[] input) {
    Saves saves =
        Saves.in(
            specimen.store(
                filesFor(Target.sortOf(input, examples.size()), Target.contentOf(input))),
            1);
    try {
      saves.verify(NUMBER);
      saves.export(NUMBER, Writer.nullWriter());
    } catch (SaveException clear) {
      // It may still be loaded, since that is not the same reading.
    }
    Snapshot world;
    try {
      world = saves.load(specimen.model, NUMBER);
    } catch (SaveException clear) {
      return false;
    }
    use(world);
    return true;
  }

  /** What was let in must be a world that can be read, ticked and saved. */
  private static void use(Snapshot world) {
    world.stateHash();
    world
        .dimensions()
        .forEach(
            at ->
                at.all(Query.EVERYTHING)
                    .forEach(
                        entity -> {
                          entity.riders();
                          entity.mount();
                          entity
                              .kind()
                              .fields()
                              .forEach(field -> String.valueOf(entity.valueOf(field)));
                        }));
    Saves.in(SaveStore.inMemory(), 1).write(world);
    try (LocalSimulation simulation = LocalSimulation.start(world, FailurePolicy.QUARANTINE)) {
      simulation.step(2);
    } catch (SimulationException failure) {
      // The model may not expect what it finds, but Orrery must.
      if (failure.getMessage().contains("outside any hook")) {
        throw failure;
      }
    }
  }

  private static byte[] contentOf(Blob blob, SaveDecoder save) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    blob.frames().forEach(frame -> content.write(save.frames().read(frame), 0, frame.size()));
    return content.toByteArray();
  }

  private void addExample(byte[] content) {
    examples.add(Target.input(examples.size(), content));
  }

  private Map<String, byte[]> filesFor(int sort, byte[] content) {
    if (sort == 0 || content.length == 0) {
      return Map.of(MANIFEST, sealed(new String(content, ISO_8859_1)));
    }
    ByteArrayOutputStream pack = new ByteArrayOutputStream();
    Frame frame = add(pack, content);
    int dimension = sort - 1 - SECTIONS.size();
    if (dimension >= 0) {
      Struct old = listings.get(dimension);
      List<Struct> changed = new ArrayList<>(listings);
      changed.set(
          dimension,
          old.shape.of(
              old.any("name"), old.any("ordinal"), old.any("type"), new Blob(List.of(frame))));
      ByteSink sink = new ByteSink();
      ValueEncoder.writerTo(sink).write(changed);
      frame = add(pack, sink.toArray());
    }
    String json =
        "{\"file\":\"%s\",\"offset\":%s,\"bytes\":%s,\"size\":%s,\"crc\":%s}"
            .formatted(
                PACK,
                frame.offset(),
                frame.bytes(),
                frame.size(),
                Integer.toUnsignedLong(frame.crc()));
    String text =
        manifest
            .replaceFirst(
                "(\""
                    + (dimension >= 0 ? Section.DIMENSIONS : SECTIONS.get(sort - 1))
                    + "\" : \\{[^\\[]*\\[)[^\\]]*",
                "$1" + json)
            .replace(
                "\"files\" : {",
                "\"files\" : {\"%s\":{\"bytes\":%s,\"used\":1},".formatted(PACK, pack.size()));
    return Map.of(MANIFEST, sealed(text), PACK.toString(), pack.toByteArray());
  }

  /** Adds a frame that is not compressed. */
  private Frame add(ByteArrayOutputStream pack, byte[] content) {
    byte[] frame =
        ByteBuffer.allocate(content.length + Frame.MAX_OVERHEAD)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(frameHeader)
            .putInt(content.length | 1 << 31)
            .put(content)
            .putInt(0)
            .putInt(XXHashFactory.safeInstance().hash32().hash(content, 0, content.length, 0))
            .array();
    pack.writeBytes(frame);
    return new Frame(
        PACK.number(),
        PACK.part(),
        pack.size() - frame.length,
        frame.length,
        content.length,
        Specimen.crcOf(frame));
  }

  private static byte[] sealed(String rest) {
    return (OPENING.formatted(Specimen.crcOf(rest.replace("\r", "").getBytes(ISO_8859_1))) + rest)
        .getBytes(ISO_8859_1);
  }
}
