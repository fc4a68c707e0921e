package dev.isobar.simulator;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Fault;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** A small simulation put together in a test, which remembers every step of every job. */
final class Run implements RunObserver {
  /** 10 W asleep, 100 W idle, 5 W a busy core; waking takes 30 s at 200 W. */
  static final PowerModel ROUND_WATTS =
      new PowerModel(
          PowerModel.Level.NONE,
          new PowerModel.Level(10, 90),
          PowerModel.Level.NONE,
          PowerModel.Level.NONE,
          5,
          30 * Time.SECOND,
          200,
          List.of());

  private final List<Site> sites;
  private final List<Job> jobs = new ArrayList<>();
  private final List<Fault> faults = new ArrayList<>();
  private final Map<String, List<JobStatus>> histories = new HashMap<>();
  private PolicyCatalog catalog = PolicyCatalog.installed();
  private PolicyPair policies = PolicyPair.DEFAULT;
  private Rules rules = Rules.DEFAULT;
  private long delay;
  private double bandwidth = Network.UNLIMITED;
  private Result result;

  private Run(List<Site> sites) {
    this.sites = sites;
  }

  static Run on(Site... sites) {
    return new Run(List.of(sites));
  }

  static Site site(String name, int servers, int cores) {
    return site(name, servers, cores, 1, QueueDiscipline.FCFS);
  }

  static Site site(String name, int servers, int cores, double speed, QueueDiscipline queue) {
    return Site.of(name, servers, cores, speed, queue, ROUND_WATTS);
  }

  static Site site(int servers, int cores, Tariff tariff, SiteLimits limits) {
    return new Site(
        "a",
        servers,
        1,
        cores,
        1,
        0,
        QueueDiscipline.FCFS,
        false,
        ROUND_WATTS,
        tariff,
        limits,
        List.of());
  }

  static Job.Builder batch(double arrival, double duration, int cores) {
    return Job.builder().arrival(arrival).duration(duration).cores(cores).origin(0);
  }

  static Job.Builder call(double arrival, double duration, double cores) {
    return Job.builder()
        .kind(JobKind.VOIP)
        .arrival(arrival)
        .duration(duration)
        .cores(cores)
        .origin(0);
  }

  static long seconds(double seconds) {
    return Time.ofSeconds(seconds);
  }

  Run job(String id, Job.Builder job) {
    jobs.add(job.build(id));
    return this;
  }

  Run delay(double seconds) {
    delay = seconds(seconds);
    return this;
  }

  Run bandwidth(double megabitsPerSecond) {
    bandwidth = megabitsPerSecond;
    return this;
  }

  Run rules(Rules value) {
    rules = value;
    return this;
  }

  Run policies(PolicyPair pair) {
    policies = pair;
    return this;
  }

  Run policy(Function<PolicyContext, Policy> maker) {
    catalog = catalog.with(Scripted.policy(maker));
    return policies(Scripted.PAIR);
  }

  /** Places every job at home, after this set-up. */
  Run localPolicy(Consumer<PolicyContext> setUp) {
    return policy(
        context -> {
          setUp.accept(context);
          return arrived -> arrived.forEach(job -> context.place(job, context.self()));
        });
  }

  Run fault(double at, double length, Fault.Effect effect) {
    faults.add(Fault.once(effect, seconds(at), seconds(length)));
    return this;
  }

  Run faultForGood(double at, Fault.Effect effect) {
    faults.add(Fault.once(effect, seconds(at), Time.NEVER));
    return this;
  }

  Result result() {
    if (result == null) {
      jobs.sort(Comparator.comparingLong(Job::arrival));
      Federation federation =
          new Federation(sites, new Network(sites.size(), delay, 0, bandwidth, List.of()), rules);
      result =
          new Simulation(
                  new Scenario("test", 1, federation, policies, Workload.of(jobs), faults),
                  catalog,
                  this)
              .run();
    }
    return result;
  }

  List<JobStatus> history(String id) {
    result();
    return histories.get(id);
  }

  JobStatus last(String id) {
    return history(id).get(history(id).size() - 1);
  }

  double start(String id) {
    return Time.toSeconds(last(id).progress().startedAt());
  }

  double end(String id) {
    return Time.toSeconds(last(id).changedAt());
  }

  @Override
  public void changed(JobRecord job) {
    histories.computeIfAbsent(job.status().job().id(), id -> new ArrayList<>()).add(job.status());
  }
}
