package dev.isobar.core.balancer;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.SiteJob;
import dev.isobar.core.runtime.Environment;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** The context of a placement policy. It checks the policy's requests, and carries them out. */
final class BalancerPolicyContext implements PolicyContext {
  private final BalancerPowerContext base;
  private final Environment environment;
  private final NodeControls controls;
  private final Federation federation;
  private final int self;
  private final int epoch;
  private final PeerView view;
  private final HeldJobs held;
  private final OwnJobs ownJobs;
  private final Map<String, Double> counters;
  private final @Nullable DecisionRecorder recorder;
  private final PlacedJobs placed = new PlacedJobs();
  private final TransferEstimates transfers;
  private boolean watchesPlaced;
  private boolean watchesJobs;
  private boolean readsReports;

  BalancerPolicyContext(
      BalancerPowerContext base,
      int epoch,
      PeerView view,
      HeldJobs held,
      OwnJobs ownJobs,
      Map<String, Double> counters,
      @Nullable DecisionRecorder recorder) {
    this.base = base;
    this.environment = base.environment();
    this.controls = base.controls();
    this.federation = base.federation();
    this.self = base.self();
    this.transfers = new TransferEstimates(federation, environment);
    this.epoch = epoch;
    this.view = view;
    this.held = held;
    this.ownJobs = ownJobs;
    this.counters = counters;
    this.recorder = recorder;
  }

  int epoch() {
    return epoch;
  }

  PolicyGuard guard() {
    return base.guard();
  }

  boolean watchesLoad() {
    return base.watchesLoad();
  }

  PlacedJobs placed() {
    return placed;
  }

  BalancerPowerContext base() {
    return base;
  }

  boolean watchesJobs() {
    return watchesJobs;
  }

  /**
   * Forgets what the policy read during earlier events, which does not explain its next decision.
   */
  void newEvent() {
    if (recorder != null) {
      recorder.clear();
    }
  }

  @Override
  public int self() {
    return self;
  }

  @Override
  public Federation federation() {
    return federation;
  }

  @Override
  public long now() {
    return base.now();
  }

  @Override
  public UniformRandomProvider random() {
    return base.random();
  }

  @Override
  public void after(long delay, Runnable action) {
    base.after(delay, action);
  }

  @Override
  public void keepAwake(int servers) {
    base.keepAwake(servers);
  }

  @Override
  public void consolidate() {
    base.consolidate();
  }

  @Override
  public void watchOwnLoad() {
    base.watchOwnLoad();
  }

  @Override
  public void subscribe(Peers peers) {
    readsReports = true;
    controls.publishTo(peers);
    view.catchUp(peers);
  }

  @Override
  public void probe(int site) {
    readsReports = true;
    environment.send(Address.node(checked(site)), new ToNode.Probe());
  }

  @Override
  public void forgetProbe(int site) {
    view.forget(site);
  }

  @Override
  public LoadReport report(int site) {
    return view.report(seen(site));
  }

  @Override
  public long demand(int site) {
    return view.demand(seen(site));
  }

  @Override
  public long unreportedDemand(int site) {
    return view.unreportedDemand(seen(site));
  }

  @Override
  public long gpuDemand(int site) {
    return view.gpuDemand(seen(site));
  }

  @Override
  public double work(int site) {
    return view.work(seen(site));
  }

  @Override
  public long transferTime(JobView job, int site) {
    return federation.network().limited() ? transfers.time(TicketView.ticketOf(job), site) : 0;
  }

  @Override
  public long moveTime(SiteJob own, int to) {
    return federation.network().limited() ? transfers.time(carried(own, to), to) : 0;
  }

  private static List<Input> missingAt(JobView job, int site) {
    return TicketView.ticketOf(job).missingAt(site);
  }

  private List<Input> carried(SiteJob own, int to) {
    return own.running() ? own.inputs(self) : missingAt(own.job(), to);
  }

  @Override
  public boolean inService(int site) {
    return view.inService(site);
  }

  @Override
  public boolean eligible(JobView job, int site) {
    return held.eligible(TicketView.ticketOf(job), site);
  }

  @Override
  public boolean eligibleAnywhere(JobView job) {
    return held.eligibleAnywhere(TicketView.ticketOf(job));
  }

  @Override
  public int nearestEligible(JobView job) {
    return held.nearestEligible(TicketView.ticketOf(job));
  }

  @Override
  public void place(JobView job, int site) {
    handOver(job, site, Decision.Action.PLACE);
  }

  @Override
  public void offer(JobView job, int site) {
    handOver(job, site, Decision.Action.OFFER);
  }

  private void handOver(JobView job, int site, Decision.Action action) {
    TicketView found = held.find(job.serial());
    if (found == null) {
      throw new IllegalStateException(
          "job " + job.id() + " is not held: it was placed or withdrawn");
    }
    boolean counting = readsReports || (watchesLoad() && site == self());
    int chosen =
        held.place(
            found.ticket(),
            checked(site),
            action == Decision.Action.OFFER,
            watchesPlaced,
            counting,
            recorder);
    if (chosen >= 0 && federation.network().limited()) {
      transfers.sent(missingAt(found, chosen), chosen);
    }
    if (watchesPlaced) {
      placed.add(found, chosen >= 0 ? chosen : site);
    }
    if (recorder != null && chosen >= 0) {
      recorder.decided(found.serial(), action, site, chosen);
    }
  }

  @Override
  public List<JobView> held() {
    return Collections.unmodifiableList(held.all());
  }

  @Override
  public void move(long serial, int from, int to) {
    environment.send(
        Address.node(checked(from)),
        new ToNode.Move(
            serial, checked(to), recorder == null ? null : recorder.noteToKeep(to, to)));
    SiteJob own = from == self && federation.network().limited() ? ownJobs.find(serial) : null;
    if (own != null) {
      transfers.sent(carried(own, to), to);
    }
    if (recorder != null) {
      recorder.decided(serial, Decision.Action.MOVE, to, to);
    }
  }

  @Override
  public void watchPlacedJobs() {
    watchesPlaced = true;
  }

  @Override
  public void watchOwnJobs() {
    watchesJobs = true;
    controls.reportJobs();
  }

  @Override
  public Collection<SiteJob> ownJobs() {
    return ownJobs.all();
  }

  @Override
  public Collection<SiteJob> ownRunningJobs() {
    return ownJobs.running();
  }

  @Override
  public long ownDemand() {
    return ownJobs.demand();
  }

  @Override
  public void visitMovableJobs(Predicate<SiteJob> visitor) {
    ownJobs.visitMovable(visitor);
  }

  @Override
  public void acceptWork(boolean accepting) {
    controls.accept(accepting);
  }

  @Override
  public void delayResults(int home, long delay) {
    BalancerPowerContext.requireDelay(delay);
    controls.delayResults(checked(home), delay);
  }

  @Override
  public void send(int site, PolicyMessage message) {
    environment.send(Address.balancer(checked(site)), new ToBalancer.PolicyMail(epoch, message));
  }

  @Override
  public <T> void ask(Callable<T> slowWork, Consumer<T> answered, Consumer<Exception> failed) {
    environment.offload(
        slowWork,
        answer -> guard().run(() -> answered.accept(answer)),
        e -> guard().run(() -> failed.accept(e)));
  }

  @Override
  public boolean explaining() {
    return recorder != null;
  }

  @Override
  public void note(String reason) {
    if (recorder != null) {
      recorder.note(reason);
    }
  }

  @Override
  public void count(String counter, double amount) {
    counters.merge(counter, amount, Double::sum);
  }

  private int seen(int site) {
    if (recorder != null) {
      recorder.saw(site);
    }
    return site;
  }

  private int checked(int site) {
    return Objects.checkIndex(site, sites());
  }
}
