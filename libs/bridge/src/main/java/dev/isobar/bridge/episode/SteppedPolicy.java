package dev.isobar.bridge.episode;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import dev.isobar.policies.agent.AgentQueue;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The policy of one episode. It decides nothing, and pauses the run when a job is due. */
final class SteppedPolicy implements PolicyProvider<NoParameters> {
  private final long putOff;
  private final Runnable pause;
  private final ArrayDeque<AgentQueue> due = new ArrayDeque<>();

  SteppedPolicy(long putOff, Runnable pause) {
    this.putOff = putOff;
    this.pause = pause;
  }

  /** A balancer's queue that has a job to decide on, if any has. */
  @Nullable AgentQueue dueQueue() {
    while (!due.isEmpty() && due.getFirst().first() == null) {
      due.removeFirst();
    }
    return due.peekFirst();
  }

  @Override
  public String name() {
    return "gym-agent";
  }

  @Override
  public String summary() {
    return "The agent that steps an environment.";
  }

  @Override
  public NoParameters defaults() {
    return new NoParameters();
  }

  @Override
  public Policy create(PolicyContext context, NoParameters none) {
    return new AtSite(context);
  }

  private final class AtSite implements Policy {
    private final AgentQueue queue;

    AtSite(PolicyContext context) {
      queue = new AgentQueue(context, putOff, this::jobsDue);
    }

    @Override
    public void start() {
      queue.start();
    }

    @Override
    public void arrived(List<JobView> jobs) {
      queue.add(jobs);
    }

    @Override
    public void withdrawn(JobView job) {
      queue.remove(job);
    }

    private void jobsDue() {
      due.addLast(queue);
      pause.run();
    }
  }
}
