package dev.orrery.oracle;

/**
 * The work of a job, in Java or in Lua. One in five fails.
 *
 * @param tag tells it from the other pending jobs, since a hook is not told the id
 */
record Chore(String tag, int key) {
  static final String IN_LUA =
      """
      function chore(job)
        assert(job.chore.key % 5 ~= 0, "planned failure")
        return job.chore.key * 31
      end
      """;

  boolean fails() {
    return key % 5 == 0;
  }

  long result() {
    return key * 31L;
  }

  /** As both sides word it. */
  String ending() {
    return fails() ? "FAILED" : "DONE " + result();
  }
}
