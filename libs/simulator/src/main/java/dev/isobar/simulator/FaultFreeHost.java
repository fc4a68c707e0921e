package dev.isobar.simulator;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.ReportChannel;
import dev.isobar.core.runtime.Timer;
import org.jspecify.annotations.Nullable;

/**
 * A host on which no message is lost and no service fails, so it needs no acknowledgements or
 * ticks.
 */
final class FaultFreeHost implements Host {
  private final Federation federation;
  private final VirtualTime time;
  private final ReportStore reports;
  private final Machine[] machines;

  FaultFreeHost(Federation federation, VirtualTime time) {
    this.federation = federation;
    this.time = time;
    this.reports = new ReportStore(federation, time);
    this.machines = new Machine[2 * federation.size() + 1];
  }

  @Override
  public <M extends Machine> M start(Address address, MachineFactory<M> factory) {
    Port port = new Port(address);
    M machine = factory.make(port, port);
    machines[address.index()] = machine;
    machine.start();
    return machine;
  }

  private final class Port implements Environment, ReportChannel {
    private final Address self;
    private long sent;

    Port(Address self) {
      this.self = self;
    }

    @Override
    public void send(Address to, Message message) {
      int receiver = to.index();
      sent++;
      time.deliverAfter(
          self.delayTo(to, federation.network()),
          new VirtualTime.Delivery() {
            @Override
            void arrive() {
              machines[receiver].receive(self, message);
            }
          });
    }

    @Override
    public void publish(LoadReport report, Peers audience) {
      sent += reports.post(report, audience);
    }

    @Override
    public void catchUp(Peers peers) {}

    @Override
    public @Nullable LoadReport read(int site) {
      return reports.read(self.site(), site);
    }

    @Override
    public Address self() {
      return self;
    }

    @Override
    public boolean peersCanFail() {
      return false;
    }

    @Override
    public long incarnation() {
      return 1;
    }

    @Override
    public long messagesSent() {
      return sent;
    }

    @Override
    public long now() {
      return time.now();
    }

    @Override
    public void at(long when, Timer timer) {
      time.at(when, timer);
    }

    @Override
    public void defer(Runnable action) {
      time.defer(action);
    }
  }
}
