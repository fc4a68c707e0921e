package dev.isobar.policies.agent;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.PolicyContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of one balancer, on which an agent decides one at a time. An action is a site's index,
 * or the number of sites to put the job off.
 */
public final class AgentQueue {
  public static final long DEFAULT_PUT_OFF = 15 * Time.MINUTE;

  /** For a job with no deadline, so that a run ends whatever the agent does. */
  private static final long LONGEST_HOLD = Time.DAY;

  private final PolicyContext context;
  private final long putOff;
  private final Runnable jobsDue;
  private final Observation observation;
  private final Map<Long, JobView> due = new LinkedHashMap<>();
  private final Map<Long, JobView> later = new HashMap<>();

  /**
   * Makes an empty queue.
   *
   * @param putOff how long a job that is put off stays away; 0 if none may be
   * @param jobsDue called when jobs have arrived or come back
   */
  public AgentQueue(PolicyContext context, long putOff, Runnable jobsDue) {
    this.context = context;
    this.putOff = putOff;
    this.jobsDue = jobsDue;
    this.observation = new Observation(context);
  }

  /** Subscribes to the reports that an observation needs. */
  public void start() {
    context.subscribe(Peers.ALL);
  }

  public void add(List<JobView> jobs) {
    jobs.forEach(job -> due.put(job.serial(), job));
    jobsDue.run();
  }

  /** Forgets a job, and returns whether it was here. */
  public boolean remove(JobView job) {
    return due.remove(job.serial()) != null || later.remove(job.serial()) != null;
  }

  /** The job to decide on next, if any is due. */
  public @Nullable JobView first() {
    return due.isEmpty() ? null : due.values().iterator().next();
  }

  /** A value for each of {@link Observation#columns}. The next call overwrites the array. */
  public float[] observe(JobView job) {
    return observation.of(job, mayPutOff(job));
  }

  public boolean allows(JobView job, int action) {
    return action == context.sites() ? mayPutOff(job) : context.eligible(job, action);
  }

  /**
   * Carries out an action, unless the job is no longer due. One that is not allowed sends the job
   * where {@code local} would.
   */
  public void act(JobView job, int action) {
    if (!due.remove(job.serial(), job)) {
      return;
    }
    if (action < context.sites()) {
      context.note("the agent's choice");
      context.place(job, action);
    } else if (mayPutOff(job)) {
      later.put(job.serial(), job);
      context.after(putOff, () -> comeBack(job));
    } else {
      context.note("it may not be put off, so it stays at home");
      context.place(job, context.self());
    }
  }

  private void comeBack(JobView job) {
    if (later.remove(job.serial(), job)) {
      add(List.of(job));
    }
  }

  private boolean mayPutOff(JobView job) {
    if (job.call() || putOff == 0) {
      return false;
    }
    long waited = context.now() + putOff - job.arrival();
    long deadline = job.options().deadline();
    if (deadline == Time.UNSET) {
      return waited <= LONGEST_HOLD;
    }
    for (int site = 0; site < context.sites(); site++) {
      double runTime = job.estimate() / context.federation().site(site).effectiveSpeed();
      if (context.eligible(job, site) && waited + runTime <= deadline) {
        return true;
      }
    }
    return false;
  }
}
