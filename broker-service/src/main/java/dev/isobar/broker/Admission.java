package dev.isobar.broker;

import static java.util.Objects.requireNonNull;

import dev.isobar.broker.ledger.Ledger;
import dev.isobar.broker.ledger.StoredJob;
import dev.isobar.broker.ledger.Unfinished;
import dev.isobar.core.broker.Broker;
import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.runtime.Clock;
import dev.isobar.core.workflow.DependencyOrder;
import dev.isobar.kit.host.Overloaded;
import dev.isobar.kit.web.Conflict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lets jobs in, all or none: it finds those that were sent before, and keeps the queues bounded.
 */
public final class Admission {
  private static final long MAX_BULK_BYTES = 16 << 20;

  /** The jobs of workflows wait in memory, and not in the backlog. */
  private static final int MAX_WORKFLOW_JOBS = 100_000;

  /** A job as it stands, and whether this request is the one that brought it. */
  public record Receipt(StoredJob job, boolean fresh) {}

  private final Ledger ledger;
  private final Broker broker;
  private final BrokerState state;
  private final Clock clock;
  private final int maxBacklog;
  private final int maxCalls;

  Admission(
      Ledger ledger, Broker broker, BrokerState state, Clock clock, int maxBacklog, int maxCalls) {
    this.ledger = ledger;
    this.broker = broker;
    this.state = state;
    this.clock = clock;
    this.maxBacklog = maxBacklog;
    this.maxCalls = maxCalls;
  }

  List<Receipt> admit(List<Submission> submissions) {
    List<String> named = new ArrayList<>();
    for (Submission submission : submissions) {
      if (submission.named()) {
        named.add(submission.job().id());
      }
    }
    Map<String, StoredJob> known = new HashMap<>();
    if (!named.isEmpty()) {
      ledger.find(named).forEach(job -> known.put(job.status().job().id(), job));
    }
    Collection<Job> jobs = newJobs(submissions, known);
    requireRoom(jobs);
    Map<String, JobStatus> submitted = submit(jobs);

    List<Receipt> receipts = new ArrayList<>(submissions.size());
    for (Submission submission : submissions) {
      Job job = submission.job();
      StoredJob stored = known.get(job.id());
      boolean fresh = stored == null;
      if (stored == null) {
        stored = StoredJob.fresh(requireNonNull(submitted.get(job.id())));
        known.put(job.id(), stored);
      }
      receipts.add(new Receipt(stored, fresh));
    }
    return receipts;
  }

  /** Returns each job's first status, by id. */
  private Map<String, JobStatus> submit(Collection<Job> jobs) {
    Map<String, JobStatus> submitted = new HashMap<>();
    if (jobs.stream().noneMatch(job -> job.options().inWorkflow())) {
      jobs.forEach(
          job -> submitted.put(job.id(), broker.submit(job.withArrival(clock.now())).status()));
      return submitted;
    }
    if (state.workflowJobs() >= MAX_WORKFLOW_JOBS) {
      throw new Overloaded(
          MAX_WORKFLOW_JOBS + " jobs of workflows are unfinished, which is the limit");
    }
    Map<String, JobStatus> earlier = retainedParents(jobs);
    long now = clock.now();
    List<Job> sorted =
        DependencyOrder.sorted(
            jobs.stream().map(job -> job.withArrival(now)).toList(), earlier::containsKey);
    for (JobRecord job : broker.submitTogether(sorted, earlier.values())) {
      JobStatus status = job.status();
      submitted.put(status.job().id(), status);
    }
    return submitted;
  }

  private Map<String, JobStatus> retainedParents(Collection<Job> jobs) {
    Set<String> ids = new HashSet<>();
    jobs.forEach(job -> ids.addAll(job.options().after().keySet()));
    jobs.forEach(job -> ids.remove(job.id()));
    Map<String, JobStatus> found = new HashMap<>();
    ledger.statuses(ids).forEach(job -> found.put(job.job().id(), job));
    return found;
  }

  private static Collection<Job> newJobs(
      List<Submission> submissions, Map<String, StoredJob> known) {
    Map<String, Job> fresh = new LinkedHashMap<>();
    for (Submission submission : submissions) {
      Job job = submission.job();
      StoredJob stored = known.get(job.id());
      Job earlier =
          stored == null ? fresh.putIfAbsent(job.id(), job) : stored.status().job().withArrival(0);
      if (earlier != null && !earlier.equals(job)) {
        throw new Conflict("id", "id '" + job.id() + "' belongs to a job with other fields");
      }
    }
    return fresh.values();
  }

  /** Calls and batch jobs have a bound each, so that a full backlog turns no call away. */
  private void requireRoom(Collection<Job> jobs) {
    Unfinished more = Unfinished.NONE;
    for (Job job : jobs) {
      more = more.plus(job, 1);
    }
    InvalidField.require(
        more.bulk() <= MAX_BULK_BYTES,
        "jobs",
        "has too many entries in requires, talksTo, after and task; send fewer jobs at once");
    Unfinished now = ledger.unfinished();
    if (jobs.size() > more.calls() && ledger.backlog().size() >= maxBacklog) {
      throw new Overloaded("the backlog is full, at " + maxBacklog + " batch jobs");
    }
    if (more.calls() > 0 && now.calls() >= maxCalls) {
      throw new Overloaded(maxCalls + " calls are open, which is the limit");
    }
    if (more.bulk() > 0 && now.bulk() + more.bulk() > MAX_BULK_BYTES) {
      throw new Overloaded("too many unfinished jobs have a long requires, talksTo, after or task");
    }
  }
}
