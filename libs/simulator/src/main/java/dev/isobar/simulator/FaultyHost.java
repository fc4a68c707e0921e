package dev.isobar.simulator;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.link.Endpoint;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.MessagedReports;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.runtime.ReportChannel;
import dev.isobar.core.runtime.Timer;
import dev.isobar.simulator.fault.NetworkFaults;
import java.util.BitSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A host whose network can lose, repeat and delay messages, and whose services can crash. Where no
 * fault reaches, it does exactly what a {@link FaultFreeHost} does. Elsewhere the services use the
 * link protocol and the heartbeats of live ones: see {@link Connections} and {@link Ticker}.
 */
final class FaultyHost implements Host {
  private final Federation federation;
  private final VirtualTime time;
  private final Recovery recovery;
  private final NetworkFaults networkFaults;
  private final Predicate<Address> mayCrash;
  private final ReportStore reports;
  private final NoisyReports noisyReports;
  private final PartitionedReports partitionedReports;
  private final @Nullable Incarnation[] running;
  private final BitSet startedBefore = new BitSet();
  private final Ticker ticker;
  private final Connections connections;
  private long incarnations;

  FaultyHost(
      Federation federation,
      VirtualTime time,
      Recovery recovery,
      NetworkFaults networkFaults,
      Predicate<Address> mayCrash,
      long seed) {
    this.federation = federation;
    this.time = time;
    this.recovery = recovery;
    this.reports = new ReportStore(federation, time);
    this.networkFaults = networkFaults;
    this.mayCrash = mayCrash;
    this.noisyReports = new NoisyReports(federation, time, recovery, seed);
    this.partitionedReports = new PartitionedReports(federation.network(), time);
    this.running = new Incarnation[2 * federation.size() + 1];
    this.ticker = new Ticker(time, recovery, this::tick);
    this.connections =
        new Connections(federation.network(), time, recovery, networkFaults, running, ticker);
  }

  @Override
  public <M extends Machine> M start(Address address, MachineFactory<M> factory) {
    boolean first = !startedBefore.get(address.index());
    startedBefore.set(address.index());
    Endpoint endpoint =
        new Endpoint(address, ++incarnations, time, connections::transmit, recovery);
    Incarnation incarnation = new Incarnation(endpoint, first, mayCrash.test(address));
    running[address.index()] = incarnation;
    Port port = new Port(incarnation);
    M machine = factory.make(port, port);
    incarnation.attach(machine);
    if (first) {
      machine.start();
    } else {
      connections.restarted(incarnation);
      endpoint.start(machine);
    }
    return machine;
  }

  void crash(Address address) {
    Incarnation crashed = requireNonNull(running[address.index()]);
    if (!crashed.mayCrash) {
      throw new IllegalArgumentException(address + " is not among the services that may crash");
    }
    crashed.crashed = true;
    running[address.index()] = null;
    connections.crashed(crashed);
  }

  /** To be called when a partition or noise has begun or ended. */
  void networkChanged() {
    noisyReports.change(networkFaults.noise());
    partitionedReports.change(networkFaults.partitions());
    connections.networkChanged();
  }

  private void tick(boolean heartbeats) {
    for (Incarnation service : running) {
      if (service != null && heartbeats) {
        service.endpoint.tick();
      } else if (service != null) {
        service.endpoint.tickLinks();
      }
    }
    connections.review();
  }

  /** What one incarnation's machine sees of its host. */
  private final class Port implements Environment, ReportChannel {
    private final Incarnation owner;
    private final Address self;
    private long sent;

    Port(Incarnation owner) {
      this.owner = owner;
      this.self = owner.address;
    }

    @Override
    public void send(Address to, Message message) {
      sent += message.routine() ? 0 : 1;
      if (message instanceof ToBroker.Returned returned && returned.drained()) {
        // A policy that watches this job learns through a heartbeat that it has left.
        ticker.needHeartbeats();
      }
      connections.send(owner, to, message);
    }

    @Override
    public void publish(LoadReport report, Peers audience) {
      if (audience != Peers.NONE) {
        LoadReport before = reports.newest(self.site());
        noisyReports.published(before);
        partitionedReports.published(before);
        connections.report(
            owner, report, before, reader -> reports.inAudience(reader, self.site(), audience));
      }
      sent += reports.post(report, audience);
    }

    @Override
    public void catchUp(Peers peers) {
      if (!owner.first) {
        MessagedReports messaged = new MessagedReports(federation, this);
        for (int site : messaged.peers(peers)) {
          connections.catchUp(owner, LoadReport.initial(site, federation.site(site)));
        }
        messaged.catchUp(peers);
      }
    }

    @Override
    public @Nullable LoadReport read(int site) {
      LoadReport stored = reports.read(self.site(), site);
      return owner.lastStored.isEmpty()
              && noisyReports.holdsNone()
              && partitionedReports.holdsNone()
          ? stored
          : throughFaults(site, stored);
    }

    private @Nullable LoadReport throughFaults(int site, @Nullable LoadReport stored) {
      LoadReport last = owner.lastStored.get(site);
      if (last == null) {
        last = noisyReports.lastThrough(self.site(), site);
      }
      return atMost(atMost(stored, last), partitionedReports.lastThrough(self.site(), site));
    }

    private static @Nullable LoadReport atMost(
        @Nullable LoadReport stored, @Nullable LoadReport last) {
      return last != null && stored != null && stored.at() >= last.at() ? last : stored;
    }

    @Override
    public boolean surelyReaches(Address peer) {
      return running[peer.index()] != null && !networkFaults.separates(self, peer);
    }

    @Override
    public void announceLeaving() {
      owner.endpoint.announceLeaving();
    }

    @Override
    public Address self() {
      return self;
    }

    @Override
    public long incarnation() {
      return owner.endpoint.incarnation();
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
      time.at(when, owner.mayCrash ? untilCrash(timer) : timer);
    }

    private Timer untilCrash(Timer timer) {
      return new Timer() {
        @Override
        public void ring() {
          timer.ring();
        }

        @Override
        public boolean obsolete() {
          return owner.crashed || timer.obsolete();
        }
      };
    }

    @Override
    public void defer(Runnable action) {
      time.defer(owner.mayCrash ? untilCrash(action) : action);
    }

    private Runnable untilCrash(Runnable action) {
      return () -> {
        if (!owner.crashed) {
          action.run();
        }
      };
    }
  }
}
