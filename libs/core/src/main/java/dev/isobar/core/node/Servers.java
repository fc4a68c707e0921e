package dev.isobar.core.node;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Site;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The power state, load and draw of each server. Work fills the lowest-numbered awake one first.
 */
final class Servers {
  private static final class Server {
    /** Capacity of calls, and of batch jobs that have cores to themselves. */
    long held;

    /** Capacity that time-shared jobs use; it gives way to calls. */
    long shared;

    /** The part of {@code held} that paused jobs do not use yet. */
    long paused;

    long heldByCalls;
    int calls;
    int gpus;

    /** How many paused jobs hold GPUs here. */
    int pausedGpuJobs;

    double watts;

    boolean busy() {
      return held + shared + gpus > 0;
    }
  }

  private final Site site;
  private final long capacity;
  private final long callCapacity;
  private final Server[] servers;
  private final Gpus gpus;
  private final BitSet awake = new BitSet();
  private final BitSet asleep = new BitSet();
  private final BitSet withRoom = new BitSet();
  private int awakeCount;
  private int wakingCount;
  private int busyCount;
  private int freeWholeCores;
  private long used;
  private long paused;
  private double watts;

  Servers(Site site) {
    this.site = site;
    this.capacity = site.serverCapacity();
    this.callCapacity = site.serverCallCapacity();
    this.servers = new Server[site.servers()];
    this.gpus = new Gpus(site, this::holdGpus);
    this.watts = site.overheadWatts();
    for (int index = 0; index < servers.length; index++) {
      servers[index] = new Server();
      turnOn(index);
    }
  }

  int awake() {
    return awakeCount;
  }

  int waking() {
    return wakingCount;
  }

  int asleep() {
    return servers.length - awakeCount - wakingCount;
  }

  int busy() {
    return busyCount;
  }

  int freeWholeCores() {
    return freeWholeCores;
  }

  Gpus gpus() {
    return gpus;
  }

  /** The capacity that is at work. */
  long used() {
    return used - paused;
  }

  /** The same, and what paused jobs hold. */
  long taken() {
    return used;
  }

  double watts() {
    return watts;
  }

  List<NodeState.ServerState> states() {
    List<NodeState.ServerState> states = new ArrayList<>();
    for (int index = 0; index < Math.min(servers.length, NodeState.MAX_SERVERS); index++) {
      Server server = servers[index];
      states.add(
          new NodeState.ServerState(
              index,
              Labels.of(activity(index)),
              Cores.toCores(server.held + server.shared),
              server.calls));
    }
    return states;
  }

  private NodeState.Activity activity(int index) {
    if (!awake.get(index)) {
      return asleep.get(index) ? NodeState.Activity.ASLEEP : NodeState.Activity.WAKING;
    }
    return servers[index].busy() ? NodeState.Activity.BUSY : NodeState.Activity.IDLE;
  }

  /** Gives a call its capacity on one server, if any has room. */
  boolean holdForCall(NodeJob call) {
    for (int index = withRoom.nextSetBit(0); index >= 0; index = withRoom.nextSetBit(index + 1)) {
      Server server = servers[index];
      if (server.held + call.footprint <= capacity && mayCarry(server, call)) {
        call.server = index;
        server.calls++;
        server.heldByCalls += call.footprint;
        hold(index, call.footprint);
        return true;
      }
    }
    return false;
  }

  /** Whether some awake server would take this call if batch jobs left it. */
  boolean batchJobsKeepOut(NodeJob call) {
    for (int index = awake.nextSetBit(0); index >= 0; index = awake.nextSetBit(index + 1)) {
      if (mayCarry(servers[index], call)) {
        return true;
      }
    }
    return false;
  }

  void releaseCall(NodeJob call) {
    servers[call.server].calls--;
    servers[call.server].heldByCalls -= call.footprint;
    hold(call.server, -call.footprint);
  }

  /** Gives a batch job its whole cores. There must be enough free. */
  void holdCores(NodeJob job) {
    int needed = job.wholeCores();
    job.spread = null;
    job.server = withRoom.nextSetBit(0);
    if (wholeCoresFree(servers[job.server]) >= needed) {
      hold(job.server, job.footprint);
      return;
    }
    IntArrayList spread = new IntArrayList();
    for (int index = job.server; needed > 0; index = withRoom.nextSetBit(index + 1)) {
      int taken = Math.min(needed, wholeCoresFree(servers[index]));
      if (taken > 0) {
        hold(index, taken * Cores.ONE);
        spread.add(index);
        spread.add(taken);
        needed -= taken;
      }
    }
    job.spread = spread.toIntArray();
  }

  void releaseCores(NodeJob job) {
    int[] spread = job.spread;
    if (spread == null) {
      hold(job.server, -job.footprint);
      return;
    }
    for (int i = 0; i < spread.length; i += 2) {
      hold(spread[i], -spread[i + 1] * Cores.ONE);
    }
  }

  /** The cores of a paused job draw as idle ones. */
  void setPaused(NodeJob job, boolean nowPaused) {
    if (job.paused != nowPaused) {
      job.paused = nowPaused;
      job.forEachServer(
          (index, cores) -> {
            Server server = servers[index];
            long change = (nowPaused ? cores : -cores) * Cores.ONE;
            server.paused += change;
            paused += change;
            load(server, server.held, server.shared);
          });
      gpus.serversOf(job)
          .forEach((int index) -> servers[index].pausedGpuJobs += nowPaused ? 1 : -1);
    }
  }

  /** Whether only running batch jobs are on this server, and the others have room for them. */
  boolean canEmpty(int index) {
    Server server = servers[index];
    return server.calls == 0
        && server.paused == 0
        && server.pausedGpuJobs == 0
        && freeWholeCores >= site.coresPerServer()
        && gpus.free() >= site.gpusPerServer();
  }

  /** Moves these jobs, which are all that a server has, to other servers, and puts it to sleep. */
  void empty(int index, List<NodeJob> jobs) {
    jobs.forEach(this::releaseCores);
    jobs.forEach(gpus::release);
    sleep(index);
    jobs.forEach(this::holdCores);
    jobs.forEach(gpus::hold);
  }

  /** Spreads time-shared demand over what calls leave, and returns how much of it found room. */
  long share(long demand) {
    long left = demand;
    for (int index = awake.nextSetBit(0); index >= 0; index = awake.nextSetBit(index + 1)) {
      Server server = servers[index];
      long share = Math.min(left, capacity - server.held);
      if (share != server.shared) {
        load(server, server.held, share);
      }
      left -= share;
    }
    return demand - left;
  }

  /** Starts to wake the lowest sleeping server, and returns it. */
  int beginWaking() {
    int index = asleep.nextSetBit(0);
    asleep.clear(index);
    wakingCount++;
    draw(servers[index], site.wakingServerWatts());
    return index;
  }

  void finishWaking(int index) {
    wakingCount--;
    turnOn(index);
  }

  /** Puts empty servers to sleep, highest first, while more than {@code target} are awake. */
  void sleepDownTo(int target) {
    int index = servers.length;
    while (awakeCount > Math.max(target, busyCount)) {
      index = awake.previousSetBit(index - 1);
      if (!servers[index].busy()) {
        sleep(index);
      }
    }
  }

  private void sleep(int index) {
    awake.clear(index);
    withRoom.clear(index);
    asleep.set(index);
    awakeCount--;
    gpus.setAwake(index, false);
    freeWholeCores -= site.coresPerServer();
    draw(servers[index], site.sleepingServerWatts());
  }

  private void turnOn(int index) {
    awake.set(index);
    withRoom.set(index);
    awakeCount++;
    gpus.setAwake(index, true);
    freeWholeCores += site.coresPerServer();
    draw(servers[index], site.serverWatts(0));
  }

  private boolean mayCarry(Server server, NodeJob call) {
    return server.heldByCalls + call.footprint <= callCapacity
        && server.calls < site.limits().callsPerServer();
  }

  private int wholeCoresFree(Server server) {
    return (int) ((capacity - server.held) / Cores.ONE);
  }

  private void hold(int index, long change) {
    Server server = servers[index];
    long held = server.held + change;
    if (held == capacity || server.held == capacity) {
      withRoom.set(index, held < capacity);
    }
    freeWholeCores -= wholeCoresFree(server);
    load(server, held, Math.min(server.shared, capacity - held));
    freeWholeCores += wholeCoresFree(server);
  }

  private void holdGpus(int index, int change) {
    Server server = servers[index];
    busyCount -= server.busy() ? 1 : 0;
    server.gpus += change;
    busyCount += server.busy() ? 1 : 0;
    load(server, server.held, server.shared);
  }

  private void load(Server server, long held, long shared) {
    long before = server.held + server.shared;
    long after = held + shared;
    server.held = held;
    server.shared = shared;
    used += after - before;
    busyCount += Long.signum(after + server.gpus) - Long.signum(before + server.gpus);
    draw(server, site.serverWatts(after - server.paused, server.gpus));
  }

  private void draw(Server server, double serverWatts) {
    watts += serverWatts - server.watts;
    server.watts = serverWatts;
  }
}
