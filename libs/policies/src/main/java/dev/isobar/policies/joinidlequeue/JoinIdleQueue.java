package dev.isobar.policies.joinidlequeue;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import dev.isobar.policies.provisioning.ServerDemand;
import dev.isobar.policies.selection.DataCost;
import dev.isobar.policies.selection.EligibleSites;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A site with room tells one balancer, drawn at random. A balancer sends each job to the first site
 * in its queue of such notices, or to a random site if there is none. O(1) a job.
 */
public final class JoinIdleQueue implements PolicyProvider<NoParameters> {
  /**
   * A site's unused capacity, in millionths of a core.
   *
   * @param awake whether some of it is on awake servers
   */
  public record Idle(long room, boolean awake) implements PolicyMessage {}

  @Override
  public String name() {
    return "join-idle-queue";
  }

  @Override
  public String summary() {
    return "Sends each job to a site that has said it has room, else to a random one.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.PLACEMENT;
  }

  @Override
  public NoParameters defaults() {
    return new NoParameters();
  }

  @Override
  public List<Class<? extends PolicyMessage>> messageTypes() {
    return List.of(Idle.class);
  }

  @Override
  public Policy create(PolicyContext context, NoParameters parameters) {
    return new Dispatcher(context);
  }

  private static final class Dispatcher implements Policy {
    /** How many notices that do not suit a job are skipped. */
    private static final int MAX_LOOKS = 8;

    /** Under a light load notices outnumber jobs, and a queue would come to list every site. */
    private static final int MAX_NOTICES = 128;

    private final PolicyContext context;
    private final Map<Integer, Idle> queue = new LinkedHashMap<>();

    Dispatcher(PolicyContext context) {
      this.context = context;
    }

    @Override
    public void start() {
      context.watchOwnLoad();
      queue.put(context.self(), new Idle(context.site().capacity(), true));
    }

    @Override
    public void ownLoadReported(LoadReport report) {
      Site site = context.site();
      double filled = ServerDemand.of(site, report);
      if (filled >= site.servers() || report.queuedJobs() > 0) {
        queue.remove(context.self());
        return;
      }
      long room = Math.round((site.servers() - filled) * site.serverCapacity());
      Idle notice = new Idle(room, filled < report.awakeServers());
      int balancer = context.random().nextInt(context.sites());
      if (balancer == context.self() || !context.inService(balancer)) {
        queue.put(context.self(), notice);
      } else {
        context.send(balancer, notice);
      }
    }

    @Override
    public void received(int from, PolicyMessage message) {
      queue.put(from, (Idle) message);
      if (queue.size() > MAX_NOTICES) {
        queue.remove(queue.keySet().iterator().next());
      }
    }

    @Override
    public void arrived(List<JobView> jobs) {
      for (JobView job : jobs) {
        if (!sendToIdleSite(job)) {
          context.note("no site is known to have room, so one was drawn at random");
          context.place(job, DataCost.orHere(context, job, EligibleSites.draw(context, job)));
        }
      }
    }

    @Override
    public void refused(JobView job, int site) {
      queue.remove(site);
      arrived(List.of(job));
    }

    private boolean sendToIdleSite(JobView job) {
      for (int looks = Math.min(queue.size(), MAX_LOOKS); looks > 0; looks--) {
        int site = queue.keySet().iterator().next();
        Idle notice = requireNonNull(queue.remove(site));
        long left =
            notice.room() - context.federation().site(site).footprint(job.kind(), job.cores());
        if (left < 0 || !context.eligible(job, site)) {
          queue.put(site, notice);
          continue;
        }
        if (DataCost.orHere(context, job, site) != site) {
          queue.put(site, notice);
          context.place(job, context.self());
          return true;
        }
        if (left > 0) {
          queue.put(site, new Idle(left, notice.awake()));
        }
        context.note("first in the queue of sites that said they have room");
        if (notice.awake() && EligibleSites.mayOffer(job)) {
          DataCost.offerOrPlace(context, job, site);
        } else {
          context.place(job, site);
        }
        return true;
      }
      return false;
    }
  }
}
