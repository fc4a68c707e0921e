package dev.isobar.broker.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.broker.ledger.Past;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.Simulation;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PastTrafficTest {
  private static final long HOUR = 3600;
  private static final Scenario RUNNING =
      ScenarioFile.parse(
              """
              sites:
                - {name: day, coresPerProcessor: 4, carbon: [100, 200, 300, 400], power: {site: {idleWatts: 1000}}}
                - {name: other, carbon: 0}
              faults: [{at: 1s, crash: day}]
              """,
              Path.of(""))
          .scenario();

  @Test
  void aRangeMeetsTheTariffOfItsOwnHourAndTheWorkThatWasLeft(@TempDir Path folder) {
    try (Past past = new Past(folder)) {
      past.cancel(100, past.start(10, job("ended", 9 * HOUR)));
      past.start(HOUR - 1, job("long", 2 * HOUR));
      past.cancel(2 * HOUR + 1, past.start(HOUR + 600, job("ended since", 9 * HOUR)));
      past.start(2 * HOUR + 600, job("endless", 100_000 * HOUR));
      past.draw(0, 4 * HOUR);

      Scenario replay =
          new PastTraffic(past.history(), new Span(2 * Time.HOUR, 3 * Time.HOUR)).in(RUNNING);

      JobStream jobs = replay.workload().open(1);
      assertThat(Stream.generate(jobs::next).takeWhile(Objects::nonNull))
          .extracting(
              Job::id, job -> job.arrival() / Time.MINUTE, job -> job.duration() / Time.MINUTE)
          .containsExactly(
              tuple("long", 0L, 90L),
              tuple("ended since", 0L, 30L),
              tuple("endless", 40L, 90 + 24 * 60L));
      Result result = Simulation.run(replay, PolicyCatalog.installed());
      assertThat(result.jobs().submitted()).isEqualTo(1);
      assertThat(result.carbonGrams())
          .isCloseTo(300 * result.sites().get(0).energyJoules() / 3.6e6, within(1e-6))
          .isGreaterThanOrEqualTo(299.0);
    }
  }

  private static Job job(String id, long seconds) {
    return Job.builder().duration((double) seconds).origin(0).build(id);
  }
}
