package dev.isobar.policies.survey;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.policies.selection.DataCost;
import dev.isobar.policies.selection.EligibleSites;
import dev.isobar.policies.selection.FreeCapacity;
import dev.isobar.policies.selection.Stride;
import java.util.List;

/**
 * Task scheduling based on load balancing. A job goes to the least loaded site that has what it
 * asks for. A site whose demand outgrows it moves jobs to one with room. O(sites) a job and a
 * round.
 */
public final class Tslb implements PolicyProvider<RoundSettings> {
  @Override
  public String name() {
    return "tslb";
  }

  @Override
  public String summary() {
    return "Places each job on the least loaded site with room, and moves jobs off a site that is short.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.REBALANCING;
  }

  @Override
  public RoundSettings defaults() {
    return new RoundSettings(Time.SECOND);
  }

  @Override
  public Policy create(PolicyContext balancer, RoundSettings settings) {
    return new Rebalancer(balancer, settings.interval()) {
      @Override
      public void start() {
        super.start();
        context.subscribe(Peers.ALL);
      }

      @Override
      public void arrived(List<JobView> arrived) {
        for (JobView job : arrived) {
          int site = leastLoadedWithRoom(job);
          context.note("the least loaded of the sites with room");
          context.place(job, DataCost.orNearInputs(context, job, site));
        }
      }

      /** A site with room has a load below 1, so it comes before every site without. */
      private int leastLoadedWithRoom(JobView job) {
        return EligibleSites.lowestOfSample(
            context,
            job,
            site -> context.load(site) + (context.hasRoom(job, site) ? 0 : 1),
            site -> context.hasRoom(job, site));
      }

      @Override
      boolean round() {
        long lacking = backlog(context.self());
        int site = lacking > 0 ? Stride.search(context, context.sites(), this::roomiestPeer) : -1;
        if (site >= 0) {
          jobs.give(site, 0, lacking, room(site), "its site is short of room");
        }
        return lacking > 0;
      }

      /** Of those with room and no backlog, or -1. */
      private int roomiestPeer(Stride among) {
        int roomiest = -1;
        long most = 0;
        for (int site = among.first(); site < context.sites(); site += among.step()) {
          if (site != context.self() && context.inService(site)) {
            long room = room(site);
            if (room > most && backlog(site) == 0) {
              roomiest = site;
              most = room;
            }
          }
        }
        return roomiest;
      }

      private long room(int site) {
        return FreeCapacity.onceAwake(context, site);
      }
    };
  }
}
