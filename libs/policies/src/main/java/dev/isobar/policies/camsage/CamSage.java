package dev.isobar.policies.camsage;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import java.util.List;

/** Provides {@code cam-sage}. */
public final class CamSage implements PolicyProvider<CamSage.Settings> {
  /** What users may set. */
  public record Settings(
      @Parameter("Sites with this feature never agree to work for others") String unwilling,
      @Parameter(
              value = "How long a site that agrees to help stays in the pool",
              time = true,
              min = 1)
          long grant,
      @Parameter(value = "The most rounds of one negotiation", max = 3) int rounds,
      @Parameter(
              value = "Sites asked in the first round; each later round asks four times as many",
              min = 1,
              max = 1e5)
          int ask,
      @Parameter(
              value = "How long a round waits beyond the network's delay",
              time = true,
              min = 0.001,
              max = 3600)
          long timeout,
      @Parameter("How far above greedy's energy the network's placement may be, as a share")
          double tolerance,
      @Parameter(
              value = "The (job, site) pairs that the network remembers; 0 turns it off",
              max = 1e5)
          int history,
      @Parameter("Also anneal what the network places, to count how the two compare")
          boolean audit) {}

  @Override
  public String name() {
    return "cam-sage";
  }

  @Override
  public String summary() {
    return "Spreads jobs over a pool of partners by annealing or a learned guess, and negotiates for more.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.REBALANCING;
  }

  @Override
  public Settings defaults() {
    return new Settings("private", Time.MINUTE, 3, 4, Time.SECOND, 0.1, 512, false);
  }

  @Override
  public List<Class<? extends PolicyMessage>> messageTypes() {
    return List.of(
        Dialogue.Request.class,
        Dialogue.Confirm.class,
        Dialogue.Disconfirm.class,
        Dialogue.Inform.class);
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    return new Agent(context, settings);
  }
}
