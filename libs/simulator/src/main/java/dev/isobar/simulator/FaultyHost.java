package dev.isobar.simulator;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.link.Endpoint;
import dev.isobar.core.link.Frame;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.Federation;
import dev.isobar.core.runtime.Clock;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.MessagedReports;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.runtime.Timer;
import dev.isobar.simulator.fault.NetworkFaults;
import org.jspecify.annotations.Nullable;

/**
 * A host whose network can lose, repeat and delay messages, and whose services can crash. They use
 * the same link protocol as live ones.
 */
final class FaultyHost implements Host {
  private final Federation federation;
  private final VirtualTime time;
  private final Recovery recovery;
  private final NetworkFaults networkFaults;
  private final @Nullable Incarnation[] running;
  private long incarnations;

  FaultyHost(
      Federation federation, VirtualTime time, Recovery recovery, NetworkFaults networkFaults) {
    this.federation = federation;
    this.time = time;
    this.recovery = recovery;
    this.networkFaults = networkFaults;
    this.running = new Incarnation[2 * federation.size() + 1];
  }

  @Override
  public <M extends Machine> M start(Address address, MachineFactory<M> factory) {
    Incarnation incarnation = new Incarnation(address);
    running[address.index()] = incarnation;
    M machine =
        factory.make(incarnation.endpoint, new MessagedReports(federation, incarnation.endpoint));
    incarnation.endpoint.start(machine);
    incarnation.scheduleTick();
    return machine;
  }

  void crash(Address address) {
    requireNonNull(running[address.index()]).crashed = true;
    running[address.index()] = null;
  }

  private void transmit(Address to, Frame frame) {
    long delay = frame.from().delayTo(to, federation.network());
    networkFaults.copies(
        jitter ->
            time.deliverAfter(
                delay + jitter,
                new VirtualTime.Delivery() {
                  @Override
                  void arrive() {
                    deliver(to, frame);
                  }
                }));
  }

  private void deliver(Address to, Frame frame) {
    Incarnation receiver = running[to.index()];
    if (receiver != null && !networkFaults.separates(frame.from(), to)) {
      receiver.endpoint.receive(frame);
    }
  }

  /** A service from one start to its crash, which also cancels its timers. */
  private final class Incarnation implements Clock {
    final Endpoint endpoint;
    boolean crashed;

    Incarnation(Address address) {
      endpoint = new Endpoint(address, ++incarnations, this, FaultyHost.this::transmit, recovery);
    }

    void scheduleTick() {
      after(
          Recovery.TICK,
          () -> {
            endpoint.tick();
            scheduleTick();
          });
    }

    @Override
    public long now() {
      return time.now();
    }

    @Override
    public void at(long when, Timer timer) {
      time.at(
          when,
          new Timer() {
            @Override
            public void ring() {
              timer.ring();
            }

            @Override
            public boolean obsolete() {
              return crashed || timer.obsolete();
            }
          });
    }

    @Override
    public void defer(Runnable action) {
      time.defer(
          () -> {
            if (!crashed) {
              action.run();
            }
          });
    }
  }
}
