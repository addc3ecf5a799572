package dev.orrery.fuzz;

import dev.orrery.SimulationException;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.Saves;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Takes the input as a whole journal, or as one of its batches with every checksum right. */
final class JournalTarget implements Target {
  private static final String JOURNAL = "journal-000003.log";
  private static final int HEADER_BYTES = 16;

  private final Specimen specimen = new Specimen();
  private final byte[] whole = specimen.files.get(JOURNAL);
  private final List<byte[]> payloads = new ArrayList<>();

  JournalTarget() {
    for (ByteBuffer rest = littleEndian(whole); rest.hasRemaining(); ) {
      byte[] payload = new byte[rest.getInt(rest.position() + Integer.BYTES)];
      rest.position(rest.position() + HEADER_BYTES).get(payload);
      payloads.add(payload);
    }
  }

  @Override
  public List<byte[]> examples() {
    List<byte[]> examples = new ArrayList<>(List.of(Target.input(0, whole)));
    payloads.forEach(payload -> examples.add(Target.input(examples.size(), payload)));
    return examples;
  }

  @Override
  public boolean accepts(byte[] input) {
    byte[] content = Target.contentOf(input);
    int batch = Target.sortOf(input, 1 + payloads.size()) - 1;
    byte[] journal =
        batch < 0
            ? content
            : fileOf(
                IntStream.range(0, payloads.size())
                    .mapToObj(each -> each == batch ? content : payloads.get(each))
                    .toList());
    try {
      Saves.in(specimen.store(Map.of(JOURNAL, journal)), 1)
          .loadNewest(specimen.model)
          .orElseThrow()
          .stateHash();
      return true;
    } catch (SimulationException e) {
      if (!(e instanceof SaveException) && !e.getMessage().contains("journal")) {
        throw e;
      }
      return false;
    }
  }

  private byte[] fileOf(List<byte[]> batches) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (byte[] payload : batches) {
      ByteBuffer header =
          littleEndian(new byte[12 + Long.BYTES])
              .put(whole, 0, 4)
              .putInt(payload.length)
              .putInt(Specimen.crcOf(payload))
              .putLong(file.size());
      header.putInt(12, Specimen.crcOf(header.array()));
      file.write(header.array(), 0, HEADER_BYTES);
      file.writeBytes(payload);
    }
    return file.toByteArray();
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
