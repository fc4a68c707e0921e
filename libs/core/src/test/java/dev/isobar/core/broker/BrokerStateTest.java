package dev.isobar.core.broker;

import static dev.isobar.core.broker.BrokerBench.NODE;
import static dev.isobar.core.broker.BrokerBench.batch;
import static dev.isobar.core.broker.BrokerBench.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BrokerStateTest {
  private final BrokerBench bench = BrokerBench.withWindow(9);

  @Test
  void aRestoredStateGivesTheSameResultAndJobs() {
    bench.end(bench.submit("done", batch()), JobState.COMPLETED);
    bench.submitAndPlace("open", batch(), JobState.RUNNING);
    read(1, 9, 7);
    Result before = bench.result();
    bench.restart();
    assertThat(bench.result()).isEqualTo(before);
    assertThat(bench.state.openJobs()).containsExactly(bench.last("open"));
  }

  @Test
  void metersAddUpIncarnationsAndIgnoreOlderReadings() {
    read(1, 9, 7);
    read(2, 12, 1);
    read(2, 12, 2);
    read(2, 11, 50);
    read(1, 13, 50);
    assertThat(bench.result().energyJoules()).isEqualTo(7 + 2);
  }

  @Test
  void aTickRecordsTheBrokersOwnReading() {
    bench.advanceTo(3);
    bench.tickInSilence(1);
    assertThat(bench.state.meters().account(Address.BROKER).latest().at())
        .isEqualTo(3 * Time.SECOND);
  }

  @Test
  void aJobIsAtWorkOnlyOnceASiteHasIt() {
    FencingToken token = bench.submit("job", batch());
    assertThat(bench.state.anyAtWork(serial -> false)).isFalse();
    bench.report(token, JobState.QUEUED);
    assertThat(bench.state.anyAtWork(serial -> false)).isTrue();
  }

  @Test
  void openJobsAreListedOldestFirst() {
    IntStream.range(0, 200).forEach(index -> bench.submit("call" + index, call()));
    bench.restart();
    assertThat(bench.state.openJobs()).extracting(job -> job.stamp().serial()).isSorted();
  }

  private void read(long incarnation, long at, double joules) {
    Consumption used = new Consumption(joules, 0, 0, 0);
    Reading reading = new Reading(incarnation, at, new Usage(used, used, 1, Map.of()), 0, null);
    bench.broker.receive(NODE, new ToBroker.Heartbeat(reading, List.of()));
  }
}
