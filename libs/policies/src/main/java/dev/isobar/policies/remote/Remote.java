package dev.isobar.policies.remote;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.policies.agent.AgentQueue;

/** Asks the user's HTTP endpoint where each job goes. One request, of O(sites), an instant. */
public final class Remote implements PolicyProvider<Remote.Parameters> {

  public record Parameters(
      @Parameter("the http or https address of your endpoint; required") String url,
      @Parameter(value = "live, how long a call waits for the answer", time = true, max = 0.9)
          long callTimeout,
      @Parameter(value = "live, how long jobs stay local after a failure", time = true)
          long retryAfter,
      @Parameter("whether to post an agent's observation of one job at a time") boolean agent,
      @Parameter(value = "how long a job that an agent puts off stays away", time = true)
          long putOff) {}

  @Override
  public String name() {
    return "remote";
  }

  @Override
  public String summary() {
    return "Asks your HTTP endpoint; live, falls back to local if it is slow or dead.";
  }

  @Override
  public Parameters defaults() {
    return new Parameters(
        "", 500 * Time.MILLISECOND, 10 * Time.SECOND, false, AgentQueue.DEFAULT_PUT_OFF);
  }

  @Override
  public void check(Parameters parameters) {
    HttpEndpoint.parse(parameters.url());
  }

  @Override
  public Policy create(PolicyContext context, Parameters parameters) {
    return parameters.agent()
        ? new RemoteAgentPolicy(context, parameters)
        : new RemotePolicy(context, parameters);
  }
}
