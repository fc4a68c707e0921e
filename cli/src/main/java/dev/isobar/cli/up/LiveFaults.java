package dev.isobar.cli.up;

import dev.isobar.core.message.Address;
import dev.isobar.kit.Service;
import dev.isobar.kit.host.EventLoop;
import dev.isobar.kit.host.Overloaded;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.fault.Drains;
import dev.isobar.simulator.fault.FaultInjector;
import dev.isobar.simulator.fault.FaultTarget;
import dev.isobar.simulator.fault.NetworkFaults;
import java.util.List;

/** Strikes a scenario's faults at live services, on the simulator's schedule. */
final class LiveFaults implements FaultTarget, AutoCloseable {
  private final LiveFederation federation;
  private final Thread thread;
  private final Drains drains = new Drains(this::tell);

  LiveFaults(LiveFederation federation, List<Service<?>> services) {
    this.federation = federation;
    Scenario scenario = federation.broker().config().scenario();
    NetworkFaults networkFaults = new NetworkFaults(scenario.seed());
    for (Service<?> service : services) {
      service.injectFaults(
          (from, to, copy) -> {
            if (!networkFaults.separates(from, to)) {
              networkFaults.copies(copy);
            }
          });
    }
    EventLoop loop = new EventLoop(federation.broker().current().host().clock(), 0);
    new FaultInjector(loop, networkFaults, this, scenario.federation().size())
        .schedule(scenario.faults(), scenario.seed());
    thread = EventLoop.daemons("faults-").newThread(() -> run(loop));
    thread.start();
  }

  @Override
  public void crash(Address service) {
    federation.service(service).crash();
  }

  @Override
  public void restart(Address service) {
    federation.service(service).start();
  }

  @Override
  public void drain(int site, boolean drained) {
    drains.say(site, drained);
  }

  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run(EventLoop loop) {
    try {
      loop.run(() -> {}, drains::repeat);
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean tell(int site, boolean drained) {
    try {
      federation.broker().current().drain(site, drained);
      return true;
    } catch (Unavailable | Overloaded e) {
      return false;
    }
  }
}
