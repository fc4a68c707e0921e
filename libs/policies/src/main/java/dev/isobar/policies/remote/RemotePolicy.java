package dev.isobar.policies.remote;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Holds jobs until the endpoint answers, and places them locally when it does not answer. */
final class RemotePolicy implements Policy {
  private final PolicyContext context;
  private final HttpEndpoint endpoint;
  private final Set<Long> unplaced = new HashSet<>();
  private final Fallback fallback;

  RemotePolicy(PolicyContext context, Remote.Parameters parameters) {
    this.context = context;
    this.fallback = new Fallback(context, parameters, job -> unplaced.remove(job.serial()));
    this.endpoint = HttpEndpoint.parse(parameters.url());
  }

  @Override
  public void start() {
    context.subscribe(Peers.ALL);
    fallback.start();
  }

  @Override
  public void arrived(List<JobView> jobs) {
    jobs.forEach(job -> unplaced.add(job.serial()));
    if (fallback.inForce()) {
      fallback.place(jobs);
      return;
    }
    PlacementRequest request = PlacementRequest.of(context, jobs);
    context.ask(() -> endpoint.ask(request), answer -> obey(jobs, answer), fallback::failed);
    fallback.limitCalls(jobs);
  }

  @Override
  public void withdrawn(JobView job) {
    unplaced.remove(job.serial());
  }

  private void obey(List<JobView> jobs, HttpEndpoint.Choices answer) {
    for (int i = 0; i < jobs.size(); i++) {
      if (unplaced.remove(jobs.get(i).serial())) {
        context.note(answer.note());
        context.place(jobs.get(i), answer.sites().get(i));
      }
    }
  }
}
