package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Environment;
import java.util.function.IntPredicate;

/**
 * The policies that go on placing jobs while servers wake for a change. A new policy starts as at
 * time 0, with every server awake, and would otherwise send calls to servers that sleep.
 *
 * @param epoch that of these policies
 * @param until when the new ones take over
 */
public record PolicyWait(PolicyPair policies, int epoch, long until) {
  /** For a message that is handled late, or has to be sent again. */
  private static final long ALLOWANCE = 2 * Time.SECOND;

  /**
   * Has every node wake its servers and keep them awake, and returns when they all will be. If the
   * newest readings show none that needs time, it sends nothing and returns the present.
   */
  static long wakeServers(BrokerState state, Environment environment, IntPredicate inService) {
    long wakeTime = 0;
    for (int index = 0; index < state.federation.size(); index++) {
      Site site = state.federation.site(index);
      LoadReport load = state.meters().account(Address.node(index)).latest().load();
      if (inService.test(index) && load != null && load.awakeServers() < site.servers()) {
        wakeTime = Math.max(wakeTime, site.power().wakeTime());
      }
    }
    if (wakeTime == 0) {
      return environment.now();
    }
    long delivery = ALLOWANCE + state.federation.network().longestDelay();
    long until = environment.now() + delivery + wakeTime;
    for (int index = 0; index < state.federation.size(); index++) {
      environment.send(Address.node(index), new ToNode.WakeAll(until + delivery));
    }
    return until;
  }
}
