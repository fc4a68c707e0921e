package dev.isobar.policies.remote;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.agent.AgentQueue;
import dev.isobar.policies.agent.Observation;
import java.util.List;
import java.util.stream.IntStream;

/** Asks an agent about one job at a time, so that each observation includes its earlier actions. */
final class RemoteAgentPolicy implements Policy {
  private final PolicyContext context;
  private final HttpEndpoint endpoint;
  private final AgentQueue queue;
  private final Fallback fallback;
  private final List<String> columns;
  private boolean asking;

  RemoteAgentPolicy(PolicyContext context, Remote.Parameters parameters) {
    this.context = context;
    this.endpoint = HttpEndpoint.parse(parameters.url());
    this.queue = new AgentQueue(context, parameters.putOff(), this::askNext);
    this.fallback = new Fallback(context, parameters, queue::remove);
    this.columns = Observation.columns(context.federation());
  }

  @Override
  public void start() {
    queue.start();
    fallback.start();
  }

  @Override
  public void arrived(List<JobView> jobs) {
    queue.add(jobs);
    fallback.limitCalls(jobs);
  }

  @Override
  public void withdrawn(JobView job) {
    queue.remove(job);
  }

  private void askNext() {
    if (fallback.inForce()) {
      fallback.place(context.held());
    }
    JobView job = queue.first();
    if (asking || job == null) {
      return;
    }
    AgentRequest request =
        new AgentRequest(
            context.random().nextInt(Integer.MAX_VALUE),
            columns,
            queue.observe(job).clone(),
            IntStream.rangeClosed(0, context.sites())
                .mapToObj(action -> queue.allows(job, action))
                .toList());
    asking = true;
    context.ask(
        () -> endpoint.ask(request),
        action -> {
          asking = false;
          queue.act(job, action);
          askNext();
        },
        cause -> {
          asking = false;
          fallback.failed(cause);
        });
  }
}
