package dev.isobar.simulator.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.record.JobRecorder;
import dev.isobar.simulator.record.JobsFile;
import dev.isobar.simulator.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must add up in any run, checked on random scenarios against the jobs themselves. */
class FigureIdentitiesTest {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed();
  private static final List<String> POLICIES =
      List.of("local", "least-loaded", "forecast-pack", "min-min", "pa-adroc", "roc-lb");
  private static final int SEEDS = 120;

  private record Played(
      Scenario scenario,
      Result result,
      List<JobStatus> ends,
      Timeline even,
      Timeline widening,
      List<Map<String, String>> jobRows) {
    Span measure() {
      return scenario.federation().rules().measure();
    }
  }

  private static final List<Played> RUNS = new ArrayList<>();

  @BeforeAll
  static void playAll(@TempDir Path folder) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      RUNS.add(play(scenario(seed), folder.resolve("jobs.csv")));
    }
  }

  @AfterAll
  static void forget() {
    RUNS.clear();
  }

  @Test
  void theScenariosCoverFaultsCloudsLinesAndWorkLeftOver() {
    assertThat(RUNS)
        .extracting(Played::result)
        .anyMatch(result -> result.jobs().dropped() > 0)
        .anyMatch(result -> result.external().jobs() > 0 && result.carbonGrams() > 0)
        .anyMatch(result -> result.work().overdue().jobs() > 0)
        .anyMatch(result -> result.work().wastedCoreSeconds() > 0)
        .anyMatch(
            result ->
                result.sites().stream().anyMatch(site -> site.bindingResource().equals("lines")));
    assertThat(RUNS).anyMatch(run -> integral(run.even(), Timeline.Row::interruptedJobs) > 0);
  }

  @Test
  void theTimelineIntegratesToEnergyAndCarbon() {
    for (Played run : RUNS) {
      for (Timeline timeline : List.of(run.even(), run.widening())) {
        assertClose(run, integral(timeline, Timeline.Row::watts), run.result().totalEnergyJoules());
        assertClose(
            run,
            timeline.totals().stream().mapToDouble(Timeline.Row::carbonGrams).sum(),
            run.result().carbonGrams());
      }
      assertThat(run.widening().totals()).hasSizeLessThanOrEqualTo(15);
    }
  }

  @Test
  void theTimelineIntegratesToTheWaits() {
    for (Played run : RUNS) {
      double inSpan = 0;
      double neverStarted = 0;
      double fetching = 0;
      for (JobStatus job : run.ends()) {
        if (job.progress().awaitsOthers()) {
          continue;
        }
        long ready = job.progress().readyAt(job.job());
        long until = job.progress().started() ? job.progress().startedAt() : job.changedAt();
        inSpan += Time.toSeconds(run.measure().clamp(until) - run.measure().clamp(ready));
        neverStarted += job.progress().started() ? 0 : Time.toSeconds(until - ready);
        fetching +=
            job.progress().started()
                ? Time.toSeconds(job.progress().transfersOrNone().beforeStart())
                : 0;
      }
      assertClose(run, integral(run.even(), Timeline.Row::waitingJobs), inSpan);
      assertClose(run, integral(run.widening(), Timeline.Row::waitingJobs), inSpan);
      if (run.measure().equals(Span.WHOLE_RUN)) {
        Result result = run.result();
        long started = result.calls().started() + result.batch().started();
        assertClose(run, inSpan, result.waitSeconds().mean() * started + fetching + neverStarted);
      }
      assertThat(run.even().rows())
          .allMatch(
              row ->
                  row.waitingJobs() >= 0 && row.runningJobs() >= 0 && row.interruptedJobs() >= 0);
    }
  }

  @Test
  void submittedWorkIsDoneLostOrLeft() {
    for (Played run : RUNS) {
      List<Job> sent = new ArrayList<>();
      try (JobStream jobs = run.scenario().workload().open(run.scenario().seed())) {
        for (Job job = jobs.next(); job != null; job = jobs.next()) {
          sent.add(job);
        }
      }
      // The length of an open-ended call is known only from its end.
      sent.removeIf(Job::openEnded);
      run.ends().stream()
          .filter(end -> end.job().openEnded())
          .forEach(end -> sent.add(end.outcome().job()));
      sent.removeIf(job -> !run.measure().contains(job.arrival()));
      Result.Work work = run.result().work();
      List<Result.Amount> parts = List.of(work.done(), work.lost(), work.left());
      assertThat(parts.stream().mapToLong(Result.Amount::jobs).sum()).isEqualTo(sent.size());
      assertClose(
          run,
          parts.stream().mapToDouble(Result.Amount::coreSeconds).sum(),
          sent.stream().mapToDouble(Job::coreSeconds).sum());
      assertThat(work.done().jobs())
          .isEqualTo(
              run.ends().stream()
                  .filter(
                      job ->
                          job.state() == JobState.COMPLETED
                              && run.measure().contains(job.job().arrival())
                              && job.changedAt() <= run.measure().to())
                  .count());
      assertThat(work.overdue().coreSeconds()).isBetween(0.0, work.left().coreSeconds());
      if (run.scenario().faults().isEmpty()
          && run.result().external().energyJoules() == 0
          && run.ends().stream().allMatch(job -> job.stamp().attempt() == 1)) {
        assertThat(work.wastedCoreSeconds()).as("seed %d", run.scenario().seed()).isZero();
      }
    }
  }

  @Test
  void jobsAreAttributedNoMoreEnergyThanWasUsed() {
    for (Played run : RUNS) {
      if (run.measure().equals(Span.WHOLE_RUN)) {
        assertThat(
                run.jobRows().stream()
                    .mapToDouble(row -> Double.parseDouble(row.get("energyJoules")))
                    .sum())
            .isBetween(0.0, run.result().totalEnergyJoules() * (1 + 1e-9));
      }
    }
  }

  @Test
  void watchingARunChangesNoFigure() {
    for (Played run : RUNS.subList(0, 20)) {
      assertThat(Simulation.run(run.scenario(), CATALOG)).isEqualTo(run.result());
    }
  }

  /** Half have faults. Some have a cloud that states its carbon, and some a measured span. */
  private static Scenario scenario(int seed) {
    Scenario drawn =
        RandomScenario.draw(
            seed, PolicyPair.of(POLICIES.get(seed / 2 % POLICIES.size())), seed % 2 == 0);
    Rules rules = drawn.federation().rules();
    Tariff tariff = new Tariff(1, HourlySeries.ZERO, new HourlySeries(List.of(200.0, 500.0)));
    Overflow overflow =
        seed % 5 < 2
            ? new Overflow(
                List.of(new Overflow.Cloud("cloud", 1.5, tariff, 0.1, 30 * Time.MILLISECOND)),
                10 * Time.SECOND,
                1000)
            : Overflow.NONE;
    Span measure = seed % 7 < 2 ? new Span(20 * Time.SECOND, 100 * Time.SECOND) : Span.WHOLE_RUN;
    return drawn.withFederation(
        new Federation(
            drawn.federation().sites(),
            drawn.federation().network(),
            new Rules(
                rules.reportInterval(),
                rules.migrationTime(),
                rules.maxCallDelay(),
                rules.maxAttempts(),
                overflow,
                measure)));
  }

  private static Played play(Scenario scenario, Path csv) throws IOException {
    Federation federation = scenario.federation();
    Timeline even = Timeline.every(federation, 7 * Time.SECOND);
    Timeline widening = Timeline.ofTotals(federation, 15);
    List<JobStatus> ends = new ArrayList<>();
    RunObserver keepEnds =
        new RunObserver() {
          @Override
          public void changed(JobRecord job) {
            if (job.status().state().isEnd()) {
              ends.add(job.status());
            }
          }
        };
    Result result;
    try (JobsFile file = new JobsFile(csv, federation)) {
      result =
          new Simulation(
                  scenario,
                  CATALOG,
                  even.and(widening).and(keepEnds).and(new JobRecorder(file, federation)))
              .run();
    }
    try (Stream<NamedCsvRecord> rows = CsvReader.builder().ofNamedCsvRecord(csv).stream()) {
      return new Played(
          scenario,
          result,
          ends,
          even,
          widening,
          rows.map(NamedCsvRecord::getFieldsAsMap).toList());
    }
  }

  private static double integral(Timeline timeline, ToDoubleFunction<Timeline.Row> mean) {
    return timeline.totals().stream()
        .mapToDouble(row -> mean.applyAsDouble(row) * Time.toSeconds(row.to() - row.from()))
        .sum();
  }

  private static void assertClose(Played run, double actual, double expected) {
    assertThat(actual)
        .as("seed %d", run.scenario().seed())
        .isCloseTo(expected, within(1e-9 * (1 + expected)));
  }
}
