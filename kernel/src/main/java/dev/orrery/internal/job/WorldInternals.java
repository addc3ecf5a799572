package dev.orrery.internal.job;

import dev.orrery.Model;

/** What every {@link Dimension} and {@link World} offers to Orrery's own modules. */
public interface WorldInternals {
  /** This world's service of that class, which one of the model's extensions must have opened. */
  <S extends Extension.JobService> S service(Class<S> type);

  LimitLog limiter();

  /** The dimension's ordinal, or {@code Ids.ORDINALS} for a {@link World}. */
  int ordinal();

  Model model();
}
