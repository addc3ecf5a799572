package dev.orrery.oracle;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a hook or a command throws on purpose. Its message holds a digest of the journal, since that
 * is all that is left of what a failed command saw. Its class is one whose message an outcome hook
 * is given.
 */
final class PlannedFailure extends IllegalStateException {
  private static final long serialVersionUID = 1;
  private static final Pattern MESSAGE = Pattern.compile(Realm.PLANNED + " -?\\d+");

  PlannedFailure(Journal journal) {
    super(Realm.PLANNED + " " + journal.digest());
  }

  /** The part of a reason that both sides word alike. */
  static String within(String reason) {
    Matcher matcher = MESSAGE.matcher(String.valueOf(reason));
    return matcher.find() ? matcher.group() : "unplanned";
  }
}
