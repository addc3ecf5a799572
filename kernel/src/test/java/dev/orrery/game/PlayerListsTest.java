package dev.orrery.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Command;
import dev.orrery.LocalSimulation;
import dev.orrery.game.PlayerLists.Ban;
import dev.orrery.game.PlayerLists.BanPlayer;
import dev.orrery.game.PlayerLists.PardonPlayer;
import dev.orrery.game.PlayerLists.SetAllowed;
import dev.orrery.game.PlayerLists.SetOperator;
import dev.orrery.game.PlayerLists.UseAllowList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PlayerListsTest {
  private final LocalSimulation world = Games.start(PlayerLists::addTo);

  private Optional<String> refusal(String player) {
    return PlayerLists.admit(world.snapshot(), player).refusalReason();
  }

  @Test
  void allowListKeepsOutAllButItsMembersAndOperatorsWhileItIsOn() {
    world.execute(new SetAllowed("listed", true));
    world.execute(new SetOperator("admin", true));
    assertThat(refusal("other")).isEmpty();

    world.execute(new UseAllowList(true));
    assertThat(refusal("other")).contains("not on the allow list");
    assertThat(refusal("listed")).isEmpty();
    assertThat(refusal("admin")).isEmpty();
  }

  @Test
  void commandsAnswerWhetherTheyChangedAnything() {
    List<Command<Boolean>> changes =
        List.of(
            new UseAllowList(true),
            new SetAllowed("b", true),
            new SetAllowed("a", true),
            new SetOperator("a", true),
            new SetOperator("b", true),
            new SetOperator("a", false));

    for (Command<Boolean> change : changes) {
      assertThat(List.of(world.execute(change), world.execute(change)))
          .containsExactly(true, false);
    }
    assertThat(world.read(PlayerLists::allowed)).containsExactly("a", "b");
    assertThat(world.read(PlayerLists::operators)).containsExactly("b");
  }

  @Test
  void banKeepsOutEvenAnOperatorUntilThePardon() {
    world.execute(new SetOperator("admin", true));
    world.execute(new BanPlayer("admin", "spam"));
    assertThat(refusal("admin")).contains("banned: spam");

    assertThat(world.execute(new PardonPlayer("admin"))).isTrue();
    assertThat(world.execute(new PardonPlayer("admin"))).isFalse();
    assertThat(refusal("admin")).isEmpty();
  }

  @Test
  void banRunsOutByItself() {
    world.step(2);
    world.execute(new BanPlayer("bot-1", "", 3));
    world.step(2);
    assertThat(refusal("bot-1")).contains("banned until tick 5");

    world.step(1);
    assertThat(world.read(PlayerLists::bans)).isEmpty();
  }

  @Test
  void endOfAnEarlierBanDoesNotLiftALaterOne() {
    world.execute(new BanPlayer("bot-1", "first", 2));
    world.step(1);
    world.execute(new BanPlayer("bot-1", "second", Long.MAX_VALUE - 1));
    world.step(5);

    assertThat(PlayerLists.banOf(world.snapshot(), "bot-1"))
        .contains(new Ban("bot-1", "second", PlayerLists.FOREVER));
  }

  @Test
  void blankNameAndBanOfNoTicksAreRefused() {
    assertThatThrownBy(() -> new SetAllowed(" ", true))
        .hasMessageContaining("player must not be blank");
    assertThatThrownBy(() -> new BanPlayer("bot-1", "", 0))
        .hasMessageContaining("1 or more, not 0");
  }
}
