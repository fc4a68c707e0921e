package dev.isobar.policies.adlba;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Tariff;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PheromonesTest {
  private static Site site(int cores, double speed, double backgroundLoad) {
    return new Site(
        "r",
        1,
        1,
        cores,
        speed,
        backgroundLoad,
        QueueDiscipline.FCFS,
        false,
        PowerModel.TYPICAL,
        Tariff.FREE,
        SiteLimits.NONE,
        List.of());
  }

  private static Pheromones table(double... values) {
    Pheromones table = new Pheromones(site -> 1);
    table.adopt(new Strengths(values.length, site -> 1));
    table.scale(1000.0 * values.length);
    for (int site = 0; site < values.length; site++) {
      table.take(site, 1000 - values[site]);
    }
    return table;
  }

  private static double[] values(Pheromones table, int sites) {
    return IntStream.range(0, sites).mapToDouble(table::of).toArray();
  }

  @Test
  void tasksGoToTheHighestPheromoneAndTiesToTheFirst() {
    double[] initial = {
      Strengths.of(site(2, 50, 0.2), 0, 0.4),
      Strengths.of(site(1, 10, 0.5), 0, 0.1),
      Strengths.of(site(3, 50, 0.5), 0, 0.5)
    };
    assertThat(initial).containsExactly(new double[] {200, 50, 150}, within(1e-9));

    Strengths strengths = new Strengths(3, site -> initial[site]);
    Pheromones table = new Pheromones(strengths::get);
    table.adopt(strengths);
    table.scale(8000);
    assertThat(values(table, 3)).containsExactly(new double[] {4000, 1000, 3000}, within(1e-9));

    List<Integer> chosen = new ArrayList<>();
    for (double task : new double[] {4000, 2000, 1000, 1000}) {
      chosen.add(table.highest(strengths, 0, site -> true));
      table.take(chosen.get(chosen.size() - 1), task);
    }
    assertThat(chosen).containsExactly(0, 2, 1, 2);
  }

  @Test
  void onlyTheLongestTaskThatLeavesTheReceiverNoLowerMoves() {
    Pheromones table = table(900, 500, 500, 100);
    TreeSet<Double> held = new TreeSet<>(List.of(500.0, 300.0, 100.0));

    table.rebalance(
        0,
        (sender, atMost) -> {
          assertThat(sender).isEqualTo(3);
          Double longest = held.floor(atMost);
          return longest != null && held.remove(longest) ? longest : 0;
        });

    assertThat(held).containsExactly(100.0, 500.0);
    assertThat(values(table, 4)).containsExactly(600, 500, 500, 400);
  }

  @Test
  void aReceiverWithinADeviationOfTheMeanTakesNothing() {
    Pheromones table = table(900, 500, 500, 100);
    table.rebalance(1, (sender, atMost) -> 100);
    assertThat(values(table, 4)).containsExactly(900, 500, 500, 100);
  }

  @Test
  void pheromoneGoesNegativeAndStillRanks() {
    Pheromones table = table(-300, -100, -200);
    Strengths strengths = new Strengths(3, site -> 1);
    assertThat(table.highest(strengths, 0, site -> true)).isEqualTo(1);
    assertThat(table.highest(strengths, 0, site -> site != 1)).isEqualTo(2);
  }

  @Test
  void fullSitesStillRankByTheirLoad() {
    Site site = site(4, 1, 0);
    assertThat(Strengths.of(site, 3, 1)).isPositive().isLessThan(Strengths.of(site, 1, 1));
  }
}
