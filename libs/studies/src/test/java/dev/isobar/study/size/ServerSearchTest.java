package dev.isobar.study.size;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ServerSearchTest {
  @Property(tries = 200, seed = "1")
  void findsWhatEachSiteNeedsHoweverPoorTheGuess(
      @ForAll @IntRange(min = 1, max = 150) int first,
      @ForAll @IntRange(min = 1, max = 150) int second) {
    ServerSearch search =
        new ServerSearch(
            List.of(40.0, 10.0),
            List.of(1, 1),
            servers -> servers.get(0) >= first && servers.get(1) >= second);

    assertThat(search.find()).contains(List.of(first, second));
  }

  @Test
  void sitesThatShareTheLoadStayInProportion() {
    ServerSearch search =
        new ServerSearch(
            List.of(30.0, 10.0), List.of(1, 1), servers -> servers.get(0) + servers.get(1) >= 80);

    assertThat(search.find()).contains(List.of(60, 20));
  }
}
