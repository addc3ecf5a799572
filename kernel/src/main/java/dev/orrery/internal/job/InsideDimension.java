package dev.orrery.internal.job;

import dev.orrery.RandomStream;
import java.util.function.Supplier;

/** What every {@link Dimension} offers to Orrery's own modules. */
public interface InsideDimension extends Inside {
  /** The dimension's attachment of that class, which is made on first use. */
  <A extends Attachment> A attachment(Class<A> type, Supplier<A> maker);

  /**
   * Lets jobs go to the workers before the start hooks have ended. It does nothing in a command or
   * a replay.
   */
  void launchJobs();

  /** A stream that goes by the seed, the dimension and the name, and not by the tick. */
  RandomStream timelessRandom(String name);
}
