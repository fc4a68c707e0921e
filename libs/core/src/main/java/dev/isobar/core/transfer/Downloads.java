package dev.isobar.core.transfer;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Transfers;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Network;
import dev.isobar.core.runtime.Environment;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fetches jobs' inputs over the links that one machine owns: a node those that lead to its site,
 * and the broker those that lead to external clouds. Nothing here survives a crash.
 */
public final class Downloads {
  private final Federation federation;
  private final Network network;
  private final Environment environment;
  private final Long2ObjectOpenHashMap<SharedLink> links = new Long2ObjectOpenHashMap<>(2);
  private final Int2ObjectLinkedOpenHashMap<Source> sources = new Int2ObjectLinkedOpenHashMap<>(2);
  private final Long2ObjectOpenHashMap<Download> bySerial = new Long2ObjectOpenHashMap<>(2);

  public Downloads(Federation federation, Environment environment) {
    this.federation = federation;
    this.network = federation.network();
    this.environment = environment;
  }

  /** Whether any of the job's data would take time to reach this place. */
  public boolean needed(Job job, int home, Progress progress, int place) {
    if (!network.limited()) {
      return false;
    }
    for (Input input : progress.transfersOrNone().missingAt(place, job, home)) {
      if (network.takesTime(input, place)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Begins to fetch what a job {@link #needed needs}. Its data set out when the job did.
   *
   * @param travelled how long the job itself has been on its way
   * @param arrived is given the megabytes that were fetched, once all of them are there
   * @param remarks is told, in words, whenever the data comes to stand still or goes on
   */
  public void start(
      long serial,
      Job job,
      int home,
      Transfers data,
      int place,
      long travelled,
      DoubleConsumer arrived,
      Consumer<String> remarks) {
    Download download = new Download(serial, arrived, remarks);
    bySerial.put(serial, download);
    for (Input input : data.missingAt(place, job, home)) {
      if (network.takesTime(input, place)) {
        // Memory is sent with the job, so it arrives even if its node has stopped since.
        Source source = data.hasRun() ? null : source(input.site());
        Transfer transfer =
            new Transfer(link(input.site(), place), source, input.megabytes(), download);
        download.add(transfer, input);
        long wait = federation.dataDelay(input.site(), place) - travelled;
        if (wait > 0) {
          environment.after(wait, transfer::begin);
        } else {
          transfer.begin();
        }
      }
    }
    if (download.transfers.isEmpty()) {
      // A broker may resume a transfer over a link that has no limit any more.
      bySerial.remove(serial);
      arrived.accept(0);
    } else if (download.transfers.stream().anyMatch(Transfer::stalled)) {
      // Deferred, so that the caller first reports that the job waits for data.
      environment.defer(download::remarkOnSources);
    }
  }

  /** Frees the job's shares of the links, if it has any. */
  public void cancel(long serial) {
    Download download = bySerial.remove(serial);
    if (download != null) {
      download.transfers.forEach(Transfer::cancel);
    }
  }

  /** Whether all that the job still lacks lies at sites that do not answer. */
  public boolean stalled(long serial) {
    Download download = bySerial.get(serial);
    return download != null
        && download.transfers.stream().allMatch(transfer -> transfer.over() || transfer.stalled());
  }

  public void tick() {
    sources.values().forEach(Source::tick);
  }

  /** Takes note of what a message says about another node. Most say nothing. */
  public void heard(Address from, Message message) {
    if (from.role() != Address.Role.NODE || !network.limited()) {
      return;
    }
    if (message instanceof Message.SourceAnswer answer) {
      sourceAt(from.site()).answered(answer.askedAt());
    } else if (message instanceof Message.LinkChanged link) {
      sourceAt(from.site()).setSilent(!link.up());
      bySerial.values().forEach(Download::remarkOnSources);
    }
  }

  private SharedLink link(int from, int to) {
    long key = (long) from * federation.places() + to;
    SharedLink link = links.get(key);
    if (link == null) {
      link = new SharedLink(environment, network.bandwidth(from, to));
      links.put(key, link);
    }
    return link;
  }

  private @Nullable Source source(int place) {
    return environment.peersCanFail() && place < federation.size() ? sourceAt(place) : null;
  }

  private Source sourceAt(int site) {
    return sources.computeIfAbsent(site, key -> new Source(environment, site));
  }

  /** The transfers of one job. It is run as each of them completes. */
  private final class Download implements Runnable {
    private final long serial;
    private final DoubleConsumer arrived;
    private final List<Transfer> transfers = new ArrayList<>(2);
    private final IntList sites = new IntArrayList(2);
    private final Consumer<String> remarks;
    private String silentSites = "";
    private int incomplete;
    private double megabytes;

    Download(long serial, DoubleConsumer arrived, Consumer<String> remarks) {
      this.remarks = remarks;
      this.serial = serial;
      this.arrived = arrived;
    }

    void add(Transfer transfer, Input input) {
      sites.add(input.site());
      transfers.add(transfer);
      incomplete++;
      megabytes += input.megabytes();
    }

    void remarkOnSources() {
      String silent =
          IntStream.range(0, transfers.size())
              .filter(index -> transfers.get(index).stalled())
              .map(sites::getInt)
              .distinct()
              .mapToObj(federation::placeName)
              .collect(Collectors.joining(" and "));
      if (!silent.equals(silentSites)) {
        silentSites = silent;
        remarks.accept(
            silent.isEmpty()
                ? "the transfer goes on"
                : "the transfer stands still, with no answer from " + silent);
      }
    }

    @Override
    public void run() {
      if (--incomplete == 0) {
        bySerial.remove(serial);
        arrived.accept(megabytes);
      }
    }
  }
}
