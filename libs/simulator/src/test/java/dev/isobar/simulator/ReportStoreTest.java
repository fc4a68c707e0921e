package dev.isobar.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.Peers;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;

class ReportStoreTest {
  @Test
  void showsEachReaderTheNewestReportThatHasHadTimeToReachIt() {
    Site site = Site.of("site", 1, 1);
    Network network = new Network(3, 100, 0, List.of(new Network.Link(0, 1, 7, 0)));
    VirtualTime time = new VirtualTime();
    ReportStore store =
        new ReportStore(new Federation(List.of(site, site, site), network, Rules.DEFAULT), time);
    List<LoadReport> posted = new ArrayList<>(List.of(LoadReport.initial(0, site)));
    UniformRandomProvider random = Seeds.stream(1, "test", 0);
    time.runAt(100);
    for (int step = 1; step <= 5000; step++) {
      time.runAt(time.now() + random.nextInt(1 << random.nextInt(9)));
      if (step == 1 || random.nextBoolean()) {
        posted.add(new LoadReport(0, time.now(), step, 0, 0, 0, 0, 0, 0, 1, 0, 0, true));
        store.post(posted.get(posted.size() - 1), Peers.ALL);
      }
      for (int reader = 1; reader <= 2; reader++) {
        int newest = posted.size() - 1;
        while (posted.get(newest).at() + network.delay(0, reader) > time.now()) {
          newest--;
        }
        assertThat(store.read(reader, 0)).isEqualTo(posted.get(newest));
      }
    }
  }
}
