package dev.orrery;

/** What a running {@link Job} may ask. It is for that job's thread. */
public interface JobContext {
  /**
   * The job's random stream of that name. It depends on the world's seed, the job's id and the
   * name, so a job that runs again after a restore gets the same draws.
   */
  RandomStream random(String name);

  /** Whether nobody wants the result any more. The job's thread is then interrupted as well. */
  boolean isCancelled();
}
