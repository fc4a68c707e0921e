package dev.isobar.policies.roclb;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.migration.SurplusJobs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import java.util.function.ToDoubleFunction;

/** The requests of one balancer: those that it makes as a sink, and those that it answers. */
public final class Exchange {
  private static final int MAX_HOPS = 8;
  private static final int MAX_BACKOFF = 64;

  private final PolicyContext context;
  private final SurplusJobs surplus;
  private final ToDoubleFunction<Contact> sourceScore;
  private final LongConsumer responseTimes;
  private final Contacts sources = new Contacts();
  private final Contacts sinks = new Contacts();

  /**
   * Counts up from the time of starting, so that an answer from before a restart matches nothing.
   */
  private long number;

  private long askedAt = Time.UNSET;
  private boolean gotWork;

  /** How many chances to ask are skipped after a request that brought nothing. */
  private int backoff;

  private int skipped;

  /** Asks the source with the highest score first, and tells how long each request took. */
  public Exchange(
      PolicyContext context,
      SurplusJobs surplus,
      ToDoubleFunction<Contact> sourceScore,
      LongConsumer responseTimes) {
    this.context = context;
    this.surplus = surplus;
    this.sourceScore = sourceScore;
    this.responseTimes = responseTimes;
    this.number = context.now();
  }

  /** The longest that a request can take on this network. */
  public static long longestResponse(Federation federation) {
    return (hops(federation) + 1) * federation.network().longestDelay();
  }

  public Contacts sinks() {
    return sinks;
  }

  /** Asks for work, unless a request is out or the last ones brought nothing. */
  public void request(long wanted, long responseDelay) {
    long room = context.site().capacity() - surplus.demand();
    if (wanted <= 0 || room <= 0 || askedAt != Time.UNSET || skipped++ < backoff) {
      return;
    }
    if (!context.inService(context.self())) {
      return;
    }
    long asked = ++number;
    if (forward(new Talk.Request(asked, self(), wanted, room, List.of()))) {
      context.count("requests", 1);
      askedAt = context.now();
      gotWork = false;
      context.after(2 * responseDelay, () -> close(asked));
    }
  }

  /** Tells a useful sink, or any useful peer if none is known, that this site is a source. */
  public void advertise(IntPredicate useful) {
    int sink = pick(sinks, contact -> 0, useful.and(context::inService));
    if (sink >= 0) {
      sinks.remove(sink);
      advertiseTo(sink);
    }
  }

  public void advertiseTo(int site) {
    context.send(site, new Talk.Notice(self()));
  }

  /** Acts on a message, giving away only what exceeds {@code upperBound}. */
  public void received(Talk message, long upperBound) {
    if (message instanceof Talk.Request request) {
      answer(request, upperBound);
    } else if (message instanceof Talk.Answer answer) {
      answered(answer);
    } else if (message instanceof Talk.Notice notice) {
      listAsSource(notice.source());
      backoff = 0;
    }
  }

  private void answer(Talk.Request request, long upperBound) {
    int sink = request.sink().site();
    sources.remove(sink);
    sinks.add(request.sink());
    // A sink's load is at least that of its GPUs, so no fewer than these are free.
    long gpus =
        (long) ((1 - request.sink().load()) * context.federation().site(sink).gpus() + 1e-9);
    long given =
        surplus.give(
            sink,
            upperBound,
            request.wanted(),
            request.room(),
            gpus,
            "asked for by a site short of work");
    long forGpus =
        given == 0 && gpus > 0 && surplus.lacksGpus()
            ? surplus.giveForGpus(sink, request.room(), gpus, "asked for by a site with free GPUs")
            : 0;
    given += forGpus;
    if (surplus.lacksGpus()) {
      // It has all that it can take. With idle cores it would ask again, and be the only one told.
      sinks.remove(sink);
    }
    List<Integer> visited = new ArrayList<>(request.visited());
    visited.add(context.self());
    Talk.Request rest =
        new Talk.Request(
            request.number(),
            request.sink(),
            request.wanted() - given,
            request.room() - given,
            List.copyOf(visited));
    boolean forwarded =
        forGpus == 0
            && Math.min(rest.wanted(), rest.room()) > 0
            && visited.size() < hops(context.federation())
            && forward(rest);
    if (given > 0 || !forwarded) {
      context.send(sink, new Talk.Answer(request.number(), self(), given, !forwarded));
    }
  }

  private void answered(Talk.Answer answer) {
    if (answer.given() > 0) {
      listAsSource(answer.source());
      gotWork = true;
    }
    if (answer.last()) {
      close(answer.number());
    }
  }

  private void close(long request) {
    if (request == number && askedAt != Time.UNSET) {
      responseTimes.accept(context.now() - askedAt);
      askedAt = Time.UNSET;
      backoff = gotWork ? 0 : Math.min(MAX_BACKOFF, 2 * backoff + 1);
      skipped = 0;
    }
  }

  private void listAsSource(Contact source) {
    sinks.remove(source.site());
    sources.add(source);
  }

  private boolean forward(Talk.Request request) {
    int next =
        pick(
            sources,
            sourceScore,
            site ->
                site != request.sink().site()
                    && context.inService(site)
                    && !request.visited().contains(site));
    if (next >= 0) {
      context.send(next, request);
    }
    return next >= 0;
  }

  /** The best accepted site of a list, else an accepted peer at random, else -1. */
  private int pick(Contacts list, ToDoubleFunction<Contact> score, IntPredicate accepted) {
    int listed = list.best(accepted, score);
    if (listed >= 0) {
      return listed;
    }
    int first = context.random().nextInt(context.sites());
    for (int step = 0; step < context.sites(); step++) {
      int site = (first + step) % context.sites();
      if (site != context.self() && accepted.test(site)) {
        return site;
      }
    }
    return -1;
  }

  private Contact self() {
    return Contact.of(context, context.self());
  }

  private static int hops(Federation federation) {
    return Math.min(MAX_HOPS, federation.size() - 1);
  }
}
