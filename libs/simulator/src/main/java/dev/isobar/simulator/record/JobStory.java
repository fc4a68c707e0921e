package dev.isobar.simulator.record;

import dev.isobar.core.balancer.Decision;
import dev.isobar.core.broker.Holder;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.Precedence;
import dev.isobar.core.message.Transfers;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.text.Csv;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.List;

/** What {@code --explain} prints: each step of one job, and what its balancer knew. */
public final class JobStory {
  private static final int MAX_SITES = 12;

  private final Federation federation;
  private final String id;
  private final Table steps = new Table();
  private boolean begun;
  private boolean released;
  private Transfers lastTransfers = Transfers.NONE;

  public JobStory(Federation federation, String id) {
    this.federation = federation;
    this.id = id;
  }

  /** Whether the job has arrived. */
  public boolean begun() {
    return begun;
  }

  public boolean isAbout(String jobId) {
    return id.equals(jobId);
  }

  public void changed(JobStatus status) {
    Job job = status.job();
    if (!begun) {
      begun = true;
      Precedence place = status.progress().precedence();
      step(
          job.arrival(),
          "arrives: "
              + (job.kind() == JobKind.VOIP ? "a call" : "a batch job")
              + " of "
              + cores(Cores.toCores(job.cores()))
              + (job.openEnded() ? " with a lease of " : " for ")
              + NumberFormats.seconds(Time.toSeconds(job.duration()))
              + ", home "
              + federation.placeName(status.home())
              + (place == null ? "" : ", of workflow '" + place.workflow() + "'"));
    }
    String release = released ? null : DependencyStory.release(status);
    if (release != null) {
      released = true;
      step(status.progress().readyAt(job), release);
    }
    followTransfer(status);
    String attempt = status.stamp().attempt() > 1 ? ", attempt " + status.stamp().attempt() : "";
    step(
        status.changedAt(),
        location(status) + attempt + (status.reason() == null ? "" : ": " + status.reason()));
  }

  private void followTransfer(JobStatus status) {
    Transfers transfers = status.progress().transfersOrNone();
    if (lastTransfers.underWay() && status.awaitedData(federation) != null) {
      // It is the same transfer, which has come to stand still or goes on.
      return;
    }
    if (lastTransfers.underWay() && transfers.time() > lastTransfers.time()) {
      boolean arrived = transfers.megabytes() > lastTransfers.megabytes();
      step(
          status.changedAt(),
          (arrived ? "its data has arrived, after " : "the transfer is given up, after ")
              + NumberFormats.seconds(Time.toSeconds(transfers.time() - lastTransfers.time())));
    }
    lastTransfers = transfers;
  }

  void decided(Decision decision, List<SiteSnapshot> snapshots) {
    String verb =
        switch (decision.action()) {
          case PLACE -> " places it on ";
          case OFFER -> " offers it to ";
          case MOVE -> " asks to move it to ";
        };
    step(
        decision.at(),
        "the balancer of "
            + federation.placeName(decision.balancer())
            + verb
            + federation.placeName(decision.site())
            + (decision.note().isEmpty() ? "" : ": " + decision.note()));
    snapshots.stream()
        .limit(MAX_SITES)
        .forEach(snapshot -> steps.row("", "  " + describe(snapshot, decision.at())));
    if (snapshots.size() > MAX_SITES) {
      steps.row("", "  and " + (snapshots.size() - MAX_SITES) + " more sites");
    }
  }

  public void print(PrintWriter out) {
    if (!begun) {
      throw new BadInput(
          "--explain: no job has the id '" + id + "'; --jobs FILE.csv lists the ids");
    }
    out.println("Job " + Table.printable(id));
    steps.print(out);
    out.println();
    out.flush();
  }

  private String location(JobStatus status) {
    String parents = DependencyStory.awaited(status);
    if (parents != null) {
      return "waits for " + parents;
    }
    String awaited = status.awaitedData(federation);
    if (awaited != null) {
      return "waits on " + federation.placeName(status.site()) + " for " + awaited;
    }
    if (status.state() != JobState.ACCEPTED) {
      return Labels.of(status.state())
          + (status.site() < 0 ? "" : " on " + federation.placeName(status.site()));
    }
    return status.holder() == Holder.BALANCER ? "handed to a balancer" : "waits at the broker";
  }

  private String describe(SiteSnapshot snapshot, long now) {
    Decision.Seen seen = snapshot.seen();
    LoadReport truth = snapshot.truth();
    Site site = federation.site(snapshot.site());
    String belief =
        seen == null
            ? "not looked at"
            : "believed demand "
                + NumberFormats.plain(Cores.toCores(seen.demand()))
                + ", from a report "
                + NumberFormats.seconds(Time.toSeconds(now - seen.reportedAt()))
                + " old";
    String fact =
        truth == null
            ? "down"
            : "demand "
                + NumberFormats.plain(Cores.toCores(truth.demand()))
                + " with "
                + truth.awakeServers()
                + " of "
                + site.servers()
                + " servers awake";
    return site.name() + " (" + cores(site.cores()) + "): " + belief + "; in truth " + fact;
  }

  private static String cores(double count) {
    return NumberFormats.plain(count) + (count == 1 ? " core" : " cores");
  }

  private void step(long time, String what) {
    steps.row("  " + Csv.seconds(time) + " s", what);
  }
}
