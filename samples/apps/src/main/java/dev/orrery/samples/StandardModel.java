package dev.orrery.samples;

import dev.orrery.Model;
import dev.orrery.Parameters;

/** The three models on which agent-based frameworks compare themselves, in their three sizes. */
@SuppressWarnings("ImmutableEnumChecker") // Neither a model nor parameters change.
public enum StandardModel {
  SCHELLING(Schelling.MODEL, Schelling.LARGE, Schelling.HUGE, 20, 10),
  FLOCKING(Flocking.MODEL, Flocking.LARGE, Flocking.HUGE, 100, 3),
  WOLFSHEEP(WolfSheep.MODEL, WolfSheep.LARGE, WolfSheep.HUGE, 100, 8);

  public final Model model;
  private final Parameters large;
  private final Parameters huge;
  private final int steps;
  private final int hugeSteps;

  /** A huge run has about a million agents, and fewer steps. */
  public enum Size {
    SMALL,
    LARGE,
    HUGE
  }

  StandardModel(Model model, Parameters large, Parameters huge, int steps, int hugeSteps) {
    this.model = model;
    this.large = large;
    this.huge = huge;
    this.steps = steps;
    this.hugeSteps = hugeSteps;
  }

  /** The parameters of a size. The small one has the model's defaults. */
  public Parameters parameters(Size size) {
    return switch (size) {
      case SMALL -> Parameters.NONE;
      case LARGE -> large;
      case HUGE -> huge;
    };
  }

  /** How many steps a whole run of a size has. */
  public int steps(Size size) {
    return size == Size.HUGE ? hugeSteps : steps;
  }
}
