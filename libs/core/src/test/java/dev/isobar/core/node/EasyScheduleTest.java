package dev.isobar.core.node;

import static dev.isobar.core.node.NodeBench.batch;
import static dev.isobar.core.node.NodeBench.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Ticket;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the node's indexed backfilling to EASY as it is defined, by scanning the whole queue. */
class EasyScheduleTest {
  private static final int CORES = 8;

  private record Run(Job job, long start) {
    long end() {
      return start + job.duration();
    }

    long estimatedEnd() {
      return start + job.estimate();
    }
  }

  private final List<Job> queue = new ArrayList<>();
  private final List<Run> running = new ArrayList<>();
  private final Map<Job, Double> starts = new HashMap<>();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void everyJobOfARandomWorkloadStartsWhenTheDefinitionSays(int seed) {
    NodeBench bench = new NodeBench(site(2, CORES / 2, 1, QueueDiscipline.EASY, SiteLimits.NONE));
    Random random = new Random(seed);
    List<Ticket> tickets = new ArrayList<>();
    double arrival = 0;
    for (int index = 0; index < 120; index++) {
      arrival += 3 * random.nextDouble();
      double duration = 20 * random.nextDouble();
      int cores = 1 + random.nextInt(random.nextBoolean() ? 2 : CORES);
      double estimate = duration * (0.5 + 2 * random.nextDouble());
      bench.advanceTo(arrival);
      tickets.add(bench.place(batch(duration, cores).estimate(estimate)));
      finishUntil(Time.ofSeconds(arrival));
      queue.add(tickets.get(index).job());
      startJobs(Time.ofSeconds(arrival));
    }
    bench.advanceTo(9_999);
    finishUntil(Time.NEVER);
    assertThat(tickets.stream().map(bench::startOf))
        .isEqualTo(tickets.stream().map(ticket -> starts.get(ticket.job())).toList());
  }

  @Test
  void serversThatAreWakingCountTowardTheFirstJobsReservation() {
    NodeBench bench = new NodeBench(site(3, 2, 1, QueueDiscipline.EASY, SiteLimits.NONE));
    bench.keepAwake(1);
    bench.place(batch(10, 5));
    List<Ticket> later = List.of(bench.place(batch(99, 1)), bench.place(batch(99, 1)));
    assertThat(later).extracting(bench::startOf).containsExactly(0.0, -1.0);
  }

  @Test
  void allJobsThatEndAtTheReservationLeaveSpareCores() {
    NodeBench bench = new NodeBench(site(1, 4, 1, QueueDiscipline.EASY, SiteLimits.NONE));
    bench.place(batch(10, 2));
    bench.place(batch(10, 1));
    bench.place(batch(10, 3));
    assertThat(bench.startOf(bench.place(batch(99, 1)))).isZero();
  }

  @Test
  void aJobThatEndsAfterTheReservationLeavesNoSpareCores() {
    NodeBench bench = new NodeBench(site(1, 4, 1, QueueDiscipline.EASY, SiteLimits.NONE));
    bench.place(batch(10, 2));
    bench.place(batch(50, 1));
    bench.place(batch(10, 3));
    assertThat(bench.startOf(bench.place(batch(20, 1)))).isEqualTo(-1);
  }

  private void finishUntil(long time) {
    running.sort(Comparator.comparingLong(Run::end));
    if (!running.isEmpty() && running.get(0).end() <= time) {
      startJobs(running.remove(0).end());
      finishUntil(time);
    }
  }

  private void startJobs(long now) {
    for (Job job = nextJob(now); job != null; job = nextJob(now)) {
      queue.remove(job);
      running.add(new Run(job, now));
      starts.put(job, Time.toSeconds(now));
    }
  }

  private Job nextJob(long now) {
    long free = freeAfter(-1);
    if (queue.isEmpty()) {
      return null;
    }
    Job head = queue.get(0);
    if (head.cores() <= free) {
      return head;
    }
    long reserved =
        running.stream()
            .mapToLong(run -> Math.max(now, run.estimatedEnd()))
            .filter(time -> freeAfter(time) >= head.cores())
            .min()
            .orElseThrow();
    long spare = freeAfter(reserved) - head.cores();
    return queue.stream()
        .filter(job -> job.cores() <= free)
        .filter(job -> job.cores() <= spare || now + job.estimate() <= reserved)
        .findFirst()
        .orElse(null);
  }

  /** The capacity that is free once every job estimated to end by this time has ended. */
  private long freeAfter(long time) {
    return CORES * Cores.ONE
        - running.stream()
            .filter(run -> run.estimatedEnd() > time)
            .mapToLong(run -> run.job().cores())
            .sum();
  }
}
