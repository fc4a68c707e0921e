package dev.isobar.study.findings;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A question with its defaults filled in.
 *
 * @param metric what to rank by
 * @param stated the goals that the user gave
 * @param service the goals that keep an entry from winning by serving less
 * @param shown the other figures that matter to this workload
 */
public record Criteria(
    Metric metric,
    List<Goal> stated,
    List<Goal> service,
    List<Metric> shown,
    @Nullable String baseline) {

  private static final double MAX_UNSERVED = 0.01;
  private static final List<Metric> OF_ALL_JOBS = List.of(Metric.UNSERVED, Metric.UNSERVED_WORK);
  private static final List<Metric> OF_BATCH_JOBS =
      List.of(Metric.BATCH_UNSERVED, Metric.BATCH_UNSERVED_WORK);

  /**
   * At most 1% of the jobs and of the work may go unserved. A stated goal replaces that only for
   * what it covers, so that a limit on lost calls lets no batch work be dropped.
   *
   * @param available the figures that the study has
   */
  static List<Goal> service(List<Goal> stated, List<Metric> available) {
    OptionalDouble all = loosest(stated, Set.copyOf(OF_ALL_JOBS));
    OptionalDouble batch = loosest(stated, Set.copyOf(OF_BATCH_JOBS));
    OptionalDouble lost = loosest(stated, Set.of(Metric.LOST));
    OptionalDouble blocked = loosest(stated, Set.of(Metric.BLOCKED, Metric.WORST_HOUR));
    List<Goal> goals = new ArrayList<>();
    if (all.isPresent() || (batch.isEmpty() && lost.isEmpty() && blocked.isEmpty())) {
      OF_ALL_JOBS.forEach(metric -> goals.add(atLeastUsual(metric, all)));
    } else {
      OF_BATCH_JOBS.forEach(metric -> goals.add(atLeastUsual(metric, batch)));
      // A limit on blocking says nothing of dropped calls.
      goals.add(new Goal(Metric.LOST, Math.min(1, blocked.orElse(0) + MAX_UNSERVED)));
    }
    // One lost job loses its workflow, which then has no makespan to count against it.
    goals.add(atLeastUsual(Metric.INCOMPLETE_WORKFLOWS, all.isPresent() ? all : batch));
    goals.removeIf(
        goal ->
            !available.contains(goal.metric())
                || stated.stream().anyMatch(one -> one.metric() == goal.metric()));
    return List.copyOf(goals);
  }

  private static Goal atLeastUsual(Metric metric, OptionalDouble stated) {
    return new Goal(metric, Math.max(MAX_UNSERVED, stated.orElse(0)));
  }

  private static OptionalDouble loosest(List<Goal> stated, Set<Metric> metrics) {
    return stated.stream()
        .filter(goal -> metrics.contains(goal.metric()))
        .mapToDouble(Goal::limit)
        .max();
  }

  /** The stated goals, then those on service. */
  public List<Goal> goals() {
    return Stream.concat(stated.stream(), service.stream()).toList();
  }

  /** Such as "Goals: calls lost at most 1%." */
  public String sentence() {
    return goals().stream().map(Goal::phrase).collect(joining(", ", "Goals: ", "."));
  }

  public List<Goal> missed(PolicyResults policy) {
    return goals().stream().filter(goal -> applies(goal, policy) && !goal.metBy(policy)).toList();
  }

  /** A default on one kind of job asks nothing of runs that had none of that kind. */
  private boolean applies(Goal goal, PolicyResults policy) {
    return stated.contains(goal)
        || OF_ALL_JOBS.contains(goal.metric())
        || policy.estimate(goal.metric()).isPresent();
  }

  /** The figure to rank by, and then those shown beside it. */
  public List<Metric> columns() {
    return Stream.concat(Stream.of(metric), shown.stream()).toList();
  }

  /** How far it is from the goals: the sum of its misses, each as a share of the larger side. */
  double shortfall(PolicyResults policy) {
    double sum = 0;
    for (Goal goal : missed(policy)) {
      sum +=
          policy
              .estimate(goal.metric())
              .map(Estimate::mean)
              .map(
                  mean ->
                      Math.abs(mean - goal.limit())
                          / Math.max(Math.abs(mean), Math.abs(goal.limit())))
              .orElse(1.0);
    }
    return sum;
  }
}
