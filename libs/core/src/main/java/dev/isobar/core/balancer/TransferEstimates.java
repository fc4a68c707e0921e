package dev.isobar.core.balancer;

import dev.isobar.core.message.Ticket;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Environment;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How long data would take to reach a site, behind the transfers that this balancer has caused. It
 * cannot see those of other balancers.
 */
final class TransferEstimates {
  private final Federation federation;
  private final Network network;
  private final Environment environment;

  /** By link: when its transfers would end if it carried them one after another. */
  private final Long2ObjectOpenHashMap<LongArrayFIFOQueue> ends = new Long2ObjectOpenHashMap<>(0);

  private @Nullable Ticket lastTicket;
  private List<Input> lastTotals = List.of();

  TransferEstimates(Federation federation, Environment environment) {
    this.federation = federation;
    this.network = federation.network();
    this.environment = environment;
  }

  /** Beyond the delay of the job itself, which is sent from this balancer's site. */
  long time(List<Input> inputs, int site) {
    return timeOfTotals(Input.totalsBySite(inputs), site);
  }

  /** The same for a job's inputs. A policy asks this of site after site, so their sums are kept. */
  @SuppressWarnings("ReferenceEquality") // Comparing the contents would cost more than the sums.
  long time(Ticket ticket, int site) {
    if (ticket != lastTicket) {
      lastTicket = ticket;
      lastTotals = Input.totalsBySite(ticket.inputs());
    }
    return ticket.progress().transfersOrNone().mustFetchAt(site, ticket.job())
        ? timeOfTotals(lastTotals, site)
        : 0;
  }

  private long timeOfTotals(List<Input> totals, int site) {
    long longest = 0;
    for (int index = 0; index < totals.size(); index++) {
      Input input = totals.get(index);
      if (network.takesTime(input, site)) {
        long lag =
            federation.dataDelay(input.site(), site)
                - network.delay(environment.self().site(), site);
        longest = Math.max(longest, Math.max(0, lag) + timeOnLink(input, site));
      }
    }
    return longest;
  }

  void sent(List<Input> inputs, int site) {
    for (Input input : inputs) {
      long alone = network.transferTime(input.site(), site, input.megabytes());
      if (alone > 0) {
        LongArrayFIFOQueue link =
            ends.computeIfAbsent(key(input, site), key -> new LongArrayFIFOQueue());
        link.enqueue(Time.plus(environment.now() + backlog(link), alone));
      }
    }
  }

  /** Under fair sharing, no other transfer delays this one by more than the length of either. */
  private long timeOnLink(Input input, int site) {
    long alone = network.transferTime(input.site(), site, input.megabytes());
    LongArrayFIFOQueue link = ends.get(key(input, site));
    if (link == null) {
      return alone;
    }
    long backlog = backlog(link);
    return alone + (long) Math.min((double) backlog, (double) alone * link.size());
  }

  /** Forgets the transfers that should have ended. */
  private long backlog(LongArrayFIFOQueue link) {
    long now = environment.now();
    while (!link.isEmpty() && link.firstLong() <= now) {
      link.dequeueLong();
    }
    return link.isEmpty() ? 0 : Math.min(Time.LIMIT, link.lastLong() - now);
  }

  private long key(Input input, int site) {
    return (long) input.site() * federation.size() + site;
  }
}
