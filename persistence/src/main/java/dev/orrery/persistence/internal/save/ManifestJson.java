package dev.orrery.persistence.internal.save;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.codec.SaveEncoder.Section;
import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.Struct;
import dev.orrery.persistence.internal.journal.EventFile;
import dev.orrery.persistence.internal.store.FileName;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Writes and reads a manifest as JSON. Its checksum ignores a byte order mark and CRLF. */
final class ManifestJson {
  /** Enough for the packs of a save of a terabyte. */
  static final int MAX_BYTES = 16 << 20;

  private static final int VERSION = 2;
  private static final String FORMAT = "orrery-save";
  private static final int HEX_DIGITS = 8;
  private static final Pattern START =
      Pattern.compile("(?:\u00ef\u00bb\u00bf)?\\{\\s*\"checksum\"\\s*:\\s*\"([0-9a-f]{8})\"");
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(32).build())
          .build();

  private ManifestJson() {}

  /** Says that a save is undamaged, but was written by a later version of Orrery. */
  static final class Newer extends RuntimeException {
    private static final long serialVersionUID = 1;

    Newer(String what) {
      super(
          what
              + ", which this version of Orrery cannot read; use the one that made it, or a later"
              + " one");
    }
  }

  static byte[] write(Manifest manifest) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")));
      json.writeStartObject();
      json.writeStringField("checksum", "0".repeat(HEX_DIGITS));
      json.writeStringField("format", FORMAT);
      json.writeNumberField("version", VERSION);
      json.writeNumberField("number", manifest.number());
      json.writeStringField("time", manifest.time().toString());
      json.writeNumberField("tick", manifest.tick());
      json.writeNumberField("seed", manifest.seed());
      json.writeNumberField("modelVersion", manifest.modelVersion());
      json.writeNumberField("dimensions", manifest.dimensions());
      json.writeNumberField("entities", manifest.entities());
      json.writeBooleanField("journal", manifest.hasJournal());
      writeNotes(json, manifest.notes());
      writeSections(json, manifest.sections());
      json.writeObjectFieldStart("files");
      for (Map.Entry<FileName, Manifest.Use> file : manifest.files().entrySet()) {
        json.writeObjectFieldStart(file.getKey().toString());
        json.writeNumberField("bytes", file.getValue().bytes());
        json.writeNumberField("used", file.getValue().used());
        json.writeEndObject();
      }
      json.writeEndObject();
      json.writeEndObject();
      json.writeRaw('\n');
    }
    byte[] bytes = out.toByteArray();
    if (bytes.length > MAX_BYTES) {
      throw new IOException("the manifest would be larger than " + (MAX_BYTES >> 20) + " MiB");
    }
    Matcher start = startOf(bytes).orElseThrow();
    System.arraycopy(
        checksumOf(bytes, start.end()).getBytes(StandardCharsets.US_ASCII),
        0,
        bytes,
        start.start(1),
        HEX_DIGITS);
    return bytes;
  }

  static Manifest read(byte[] bytes) {
    Struct root = parse(bytes);
    if (root.text("format").equals(FORMAT) && root.whole("version") > VERSION) {
      String newer = "is in the newer save format " + root.whole("version");
      // A later format may work out its checksum in another way, but a flipped bit looks the same.
      throw hasValidChecksum(bytes)
          ? new Newer(newer)
          : new MalformedException("is damaged, or " + newer);
    }
    if (!hasValidChecksum(bytes)) {
      throw new MalformedException("is damaged: its checksum is wrong");
    }
    NavigableMap<FileName, Manifest.Use> files = new TreeMap<>();
    Struct listed = root.struct("files");
    for (int i = 0; i < listed.parts.size(); i++) {
      Struct use = Struct.as(Struct.class, listed.parts.get(i), "a file");
      files.put(
          packNamed(listed.shape.parts().get(i)),
          new Manifest.Use(use.whole("bytes"), use.whole("used")));
    }
    return new Manifest(
        root.whole("number"),
        Instant.parse(root.text("time")),
        root.whole("tick"),
        root.whole("seed"),
        root.count("modelVersion"),
        root.count("dimensions"),
        root.whole("entities"),
        root.get("journal", Boolean.class),
        readSections(root.struct("sections")),
        files,
        root.whole("version") == 1 ? Manifest.Notes.NONE : readNotes(root));
  }

  private static void writeNotes(JsonGenerator json, Manifest.Notes notes) throws IOException {
    json.writeBooleanField("interim", notes.interim());
    json.writeNumberField("parent", notes.parent());
    json.writeNumberField("restoreSetting", notes.restoreSetting());
    json.writeArrayFieldStart("events");
    for (EventFile file : notes.events()) {
      json.writeStartObject();
      json.writeNumberField("number", file.number());
      json.writeNumberField("bytes", file.bytes());
      json.writeNumberField("modelVersion", file.modelVersion());
      json.writeNumberField("events", file.events());
      json.writeNumberField("firstTick", file.firstTick());
      json.writeNumberField("lastTick", file.lastTick());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static Manifest.Notes readNotes(Struct root) {
    return new Manifest.Notes(
        root.get("interim", Boolean.class),
        root.whole("parent"),
        root.whole("restoreSetting"),
        root.structs("events").stream()
            .map(
                file ->
                    new EventFile(
                        file.whole("number"),
                        file.whole("bytes"),
                        file.count("modelVersion"),
                        file.whole("events"),
                        file.whole("firstTick"),
                        file.whole("lastTick")))
            .toList());
  }

  private static void writeSections(JsonGenerator json, Map<Section, Blob> sections)
      throws IOException {
    json.writeObjectFieldStart("sections");
    for (Map.Entry<Section, Blob> section : sections.entrySet()) {
      json.writeObjectFieldStart(section.getKey().toString());
      json.writeNumberField("version", Section.VERSION);
      json.writeArrayFieldStart("frames");
      for (Frame frame : section.getValue().frames()) {
        json.writeStartObject();
        json.writeStringField("file", FileName.of(frame).toString());
        json.writeNumberField("offset", frame.offset());
        json.writeNumberField("bytes", frame.bytes());
        json.writeNumberField("size", frame.size());
        json.writeNumberField("crc", Integer.toUnsignedLong(frame.crc()));
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private static Map<Section, Blob> readSections(Struct listed) {
    List<String> unknown = new ArrayList<>(listed.shape.parts());
    Map<Section, Blob> sections = new EnumMap<>(Section.class);
    for (Section section : Section.values()) {
      Struct entry = listed.struct(section.toString());
      if (entry.whole("version") > Section.VERSION) {
        throw new Newer(
            "has the newer version %s of section %s".formatted(entry.whole("version"), section));
      }
      unknown.remove(section.toString());
      sections.put(
          section,
          new Blob(entry.structs("frames").stream().map(ManifestJson::readFrame).toList()));
    }
    if (!unknown.isEmpty()) {
      throw new Newer("has the newer section " + Names.list(unknown));
    }
    return sections;
  }

  private static Frame readFrame(Struct frame) {
    FileName pack = packNamed(frame.text("file"));
    return Frame.checked(
        pack.number(),
        pack.part(),
        frame.whole("offset"),
        frame.whole("bytes"),
        frame.whole("size"),
        frame.whole("crc"));
  }

  /** No other name is ever opened, so no manifest can lead out of its folder. */
  private static FileName packNamed(String name) {
    return FileName.parse(name)
        .filter(file -> file.sort() == FileName.Sort.PACK)
        .orElseThrow(
            () -> new MalformedException("names " + Names.quote(name) + ", which is no pack"));
  }

  private static Optional<Matcher> startOf(byte[] bytes) {
    Matcher start =
        START.matcher(
            new String(bytes, 0, Math.min(bytes.length, 64), StandardCharsets.ISO_8859_1));
    return start.lookingAt() ? Optional.of(start) : Optional.empty();
  }

  private static boolean hasValidChecksum(byte[] bytes) {
    return startOf(bytes)
        .filter(start -> start.group(1).equals(checksumOf(bytes, start.end())))
        .isPresent();
  }

  private static String checksumOf(byte[] bytes, int from) {
    CRC32 crc = new CRC32();
    IntStream.range(from, bytes.length)
        .filter(i -> bytes[i] != '\r')
        .forEach(i -> crc.update(bytes[i]));
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }

  private static Struct parse(byte[] bytes) {
    try (JsonParser json = JSON.createParser(bytes)) {
      json.nextToken();
      return Struct.as(Struct.class, valueAt(json), "a manifest");
    } catch (IOException e) {
      throw new MalformedException(null, "is damaged or cut short: it is not JSON", e);
    }
  }

  private static @Nullable Object valueAt(JsonParser json) throws IOException {
    List<String> names = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    JsonToken token = json.currentToken();
    if (token == null) {
      throw new EOFException();
    } else if (token.isStructStart()) {
      while (!json.nextToken().isStructEnd()) {
        if (json.currentToken() == JsonToken.FIELD_NAME) {
          names.add(json.currentName());
        } else {
          values.add(valueAt(json));
        }
      }
      return token == JsonToken.START_ARRAY
          ? values
          : new Struct(new Struct.Shape("manifest", names), values);
    } else if (token.isBoolean()) {
      return json.getBooleanValue();
    }
    return token == JsonToken.VALUE_NUMBER_INT ? (Object) json.getLongValue() : json.getText();
  }
}
