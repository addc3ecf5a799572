package dev.orrery.internal.codec;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.internal.codec.SaveEncoder.Listing;
import dev.orrery.internal.codec.SaveEncoder.Section;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.format.ValueReader;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.Paging;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reads the sections of one save. Only loading them needs a model. */
public record SaveDecoder(Map<Section, Blob> sections, FrameSource frames) {
  /** The frames of a save. Its methods throw {@link MalformedException}. */
  public interface FrameSource {
    /** Throws unless a frame lies within one of the save's files. */
    void requireListed(Frame frame);

    /** An array that starts with a frame's checked content. It is good until the next is read. */
    byte[] read(Frame frame);
  }

  /** Takes the text of an export, as a stream of tokens. */
  public interface JsonSink {
    /** What comes next. */
    enum Token {
      START_OBJECT,
      END_OBJECT,
      START_ARRAY,
      END_ARRAY,
      NAME,
      SCALAR,
      END_LINE
    }

    /** Takes a token, with the text of a name, or a scalar: a string, number, boolean or null. */
    void write(Token token, @Nullable Object content);
  }

  /**
   * A world that was loaded.
   *
   * @param leftOut the dimensions that the snapshot lacks
   * @param migrated whether a migration has changed it
   * @param encoder knows the pages that were loaded as they stand, and keeps none of them alive
   */
  public record Loaded(
      Snapshot snapshot, List<Listing> leftOut, boolean migrated, SaveEncoder encoder) {}

  /** Paging that takes the entities of a model too, which needs their format. */
  public static Paging withEntitiesOf(ModelDef model, Paging paging) {
    return paging.with(
        schema ->
            new SwapCodec(
                model,
                model.kinds().stream()
                    .map(KindDef.class::cast)
                    .filter(kind -> kind.schema().equals(schema))
                    .findFirst()
                    .orElseThrow()));
  }

  /** Loads the wanted dimensions, or all if the save is of an earlier version of the model. */
  public Loaded load(
      Model model,
      int savedVersion,
      long tick,
      long seed,
      IntPredicate wanted,
      @Nullable Paging paging) {
    return new WorldDecoder((ModelDef) model, savedVersion, sections, frames, paging)
        .decode(tick, seed, wanted);
  }

  /** Writes the lines of an export. The first has the parts of {@code head}. */
  public void export(Struct head, JsonSink out) {
    new Export(sections, new PageReader(frames, null), out).writeAll(head);
  }

  /** Reads every frame. */
  public void verify() {
    sections.forEach((section, index) -> verify(index, section == Section.DIMENSIONS));
  }

  /** Checks a blob that holds one value, and each blob in that: another such, or a page. */
  private void verify(Blob index, boolean holdsIndexes) {
    List<Blob> blobs = new ArrayList<>();
    ValueReader reader = new ValueReader(new PageReader(frames, null).open(index, null));
    reader.onBlob(blobs::add);
    reader.readLast();
    for (Blob blob : blobs) {
      if (holdsIndexes) {
        verify(blob, false);
      } else {
        blob.frames().forEach(frames::requireListed);
        blob.frames().forEach(frames::read);
      }
    }
  }

  /** A save is whole, but holds something that the model has no place for. */
  public static final class MismatchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    MismatchException(String problem) {
      super(problem);
    }

    MismatchException(String problem, @Nullable Throwable cause) {
      super(problem, cause);
    }
  }
}
