package dev.isobar.core.node;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.Site;
import it.unimi.dsi.fastutil.ints.Int2IntArrayMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Which job holds which GPUs of a site. They are taken from the lowest-numbered awake server. */
final class Gpus {
  /** Told that a server has this many more of its GPUs held. */
  interface Listener {
    void changed(int server, int gpus);
  }

  private final int perServer;
  private final Listener listener;

  /** By server; none on a server that is not awake. */
  private final int[] free;

  private final BitSet withFree = new BitSet(0);

  /** By serial: how many a job holds on each of its servers. */
  private final Map<Long, Int2IntMap> held = new HashMap<>();

  private int freeCount;

  Gpus(Site site, Listener listener) {
    this.perServer = site.gpusPerServer();
    this.listener = listener;
    this.free = new int[perServer == 0 ? 0 : site.servers()];
  }

  /** On awake servers. */
  int free() {
    return freeCount;
  }

  /** The server must hold none. */
  void setAwake(int server, boolean awake) {
    if (perServer > 0) {
      addFree(server, awake ? perServer : -perServer);
    }
  }

  /** There must be enough free. */
  void hold(NodeJob job) {
    if (job.gpus() == 0) {
      return;
    }
    Int2IntMap byServer = new Int2IntArrayMap(1);
    int needed = job.gpus();
    while (needed > 0) {
      int server = withFree.nextSetBit(0);
      int taken = Math.min(needed, free[server]);
      addFree(server, -taken);
      listener.changed(server, taken);
      byServer.put(server, taken);
      needed -= taken;
    }
    held.put(job.serial(), byServer);
  }

  void release(NodeJob job) {
    if (job.gpus() > 0) {
      for (Int2IntMap.Entry part : requireNonNull(held.remove(job.serial())).int2IntEntrySet()) {
        addFree(part.getIntKey(), part.getIntValue());
        listener.changed(part.getIntKey(), -part.getIntValue());
      }
    }
  }

  /** The servers on which a running job holds GPUs. */
  IntSet serversOf(NodeJob job) {
    return job.gpus() == 0 ? IntSet.of() : requireNonNull(held.get(job.serial())).keySet();
  }

  private void addFree(int server, int gpus) {
    free[server] += gpus;
    freeCount += gpus;
    withFree.set(server, free[server] > 0);
  }
}
