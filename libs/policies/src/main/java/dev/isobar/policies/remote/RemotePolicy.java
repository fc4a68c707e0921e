package dev.isobar.policies.remote;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Holds jobs until the endpoint answers, and places them locally when it does not answer. */
final class RemotePolicy implements Policy {
  private static final String FALLBACKS = "fallbacks";

  private final PolicyContext context;
  private final Remote.Parameters parameters;
  private final HttpEndpoint endpoint;
  private final Set<Long> unplaced = new HashSet<>();
  private long nextTry;

  RemotePolicy(PolicyContext context, Remote.Parameters parameters) {
    this.context = context;
    this.parameters = parameters;
    this.endpoint = HttpEndpoint.parse(parameters.url());
  }

  @Override
  public void start() {
    context.subscribe(Peers.ALL);
    context.count(FALLBACKS, 0);
  }

  @Override
  public void arrived(List<JobView> jobs) {
    jobs.forEach(job -> unplaced.add(job.serial()));
    if (context.now() < nextTry) {
      fallBack(jobs);
      return;
    }
    PlacementRequest request = PlacementRequest.of(context, jobs);
    context.ask(() -> endpoint.ask(request), answer -> obey(jobs, answer), this::failed);
    List<JobView> calls = jobs.stream().filter(JobView::call).toList();
    if (!calls.isEmpty()) {
      // A call that is held for a second is blocked, which is sooner than the endpoint times out.
      context.after(parameters.callTimeout(), () -> fallBack(calls));
    }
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

  private void failed(Exception cause) {
    nextTry = Time.plus(context.now(), parameters.retryAfter());
    fallBack(context.held());
    // A live balancer logs this and carries on. A simulation stops, since it would otherwise report
    // the figures of `local` as the endpoint's.
    throw new BadInput(endpoint + " gave no usable answer: " + cause, cause);
  }

  private void fallBack(List<JobView> jobs) {
    for (JobView job : jobs) {
      if (unplaced.remove(job.serial())) {
        context.count(FALLBACKS, 1);
        context.note("the endpoint is slow or dead, so the job stays at home");
        context.place(job, context.self());
      }
    }
  }
}
