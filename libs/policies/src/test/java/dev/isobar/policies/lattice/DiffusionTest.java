package dev.isobar.policies.lattice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.policies.lattice.Diffusion.SiteLoad;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiffusionTest {
  private static List<SiteLoad> loads(double... tasks) {
    return Arrays.stream(tasks).mapToObj(count -> new SiteLoad(count, 1)).toList();
  }

  private static double utility(double centre, double neighbour, int tasks, double travel) {
    return IntStream.range(0, tasks)
        .mapToDouble(
            before ->
                Diffusion.utility(
                    new SiteLoad(centre, 1), new SiteLoad(neighbour, 1), before, 1, 1, travel))
        .sum();
  }

  @Test
  void sharesComeFromTheLoadsBeforeTheStep() {
    assertThat(Diffusion.shares(new SiteLoad(20, 1), loads(0, 4, 8, 17), 5))
        .containsExactly(5, 4, 3, 0);
  }

  @Test
  void anUnstableSiteWithTooFewTasksMovesNothing() {
    assertThat(Diffusion.shares(new SiteLoad(3, 1), loads(0, 0, 0, 0), 2)).containsOnly(0);
  }

  @Test
  void unequalSitesAreLevelledByTheirSpeeds() {
    assertThat(Diffusion.shares(new SiteLoad(40, 1), List.of(new SiteLoad(0, 3)), 5))
        .containsExactly(30);
    assertThat(Diffusion.shares(new SiteLoad(30, 3), List.of(new SiteLoad(10, 1)), 5))
        .containsExactly(0);
  }

  @Test
  void utilityIsTimeSavedLessTravel() {
    assertThat(List.of(utility(20, 0, 5, 1), utility(20, 4, 4, 1), utility(20, 8, 3, 1)))
        .containsExactly(70.0, 44.0, 24.0);
    assertThat(utility(20, 8, 3, 1 + 8)).as("eight hops from home").isZero();
  }
}
