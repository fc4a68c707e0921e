package dev.isobar.live;

import static java.util.Objects.requireNonNull;

import dev.isobar.broker.BrokerService;
import dev.isobar.client.TimeSource;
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
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Injects a scenario's faults into live services, on the simulator's schedule. */
final class LiveFaults implements FaultTarget, AutoCloseable {
  private final BrokerService broker;
  private final Map<Address, Service<?>> services;
  private final Thread thread;
  private final Drains drains = new Drains(this::sendDrain);

  LiveFaults(BrokerService broker, TimeSource clock, Map<Address, Service<?>> services) {
    this.broker = broker;
    this.services = services;
    Scenario scenario = broker.config().scenario();
    NetworkFaults networkFaults = new NetworkFaults(scenario.seed());
    AtomicLong frames = new AtomicLong();
    for (Service<?> service : services.values()) {
      service.injectFaults(
          (from, to, copy) -> {
            if (!networkFaults.separates(from, to)) {
              networkFaults.copies(frames.incrementAndGet(), copy);
            }
          });
    }
    EventLoop loop = new EventLoop(clock, 0, late -> {});
    new FaultInjector(loop, networkFaults, this, scenario.federation().size())
        .schedule(scenario.faults(), scenario.seed());
    thread = EventLoop.daemons("faults-").newThread(() -> run(loop));
    thread.start();
  }

  @Override
  public void crash(Address service) {
    requireNonNull(services.get(service)).crash();
  }

  @Override
  public void restart(Address service) {
    requireNonNull(services.get(service)).start();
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

  private boolean sendDrain(int site, boolean drained) {
    try {
      broker.current().drain(site, drained);
      return true;
    } catch (Unavailable | Overloaded e) {
      return false;
    }
  }
}
