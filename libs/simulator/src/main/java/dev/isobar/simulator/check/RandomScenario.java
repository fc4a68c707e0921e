package dev.isobar.simulator.check;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.Fault;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** A small, awkward scenario drawn from a seed: unequal sites, mixed work, and perhaps faults. */
final class RandomScenario {
  private static final long ARRIVALS_END = 2 * Time.MINUTE;
  private static final long FAULTS_END = 3 * Time.MINUTE;

  /** One last job comes when every fault has long healed, so that the run sees the end of it. */
  private static final long LAST_ARRIVAL = 5 * Time.MINUTE;

  private static final List<String> GPU = List.of("gpu");

  private final UniformRandomProvider random;
  private final int sites;
  private final boolean gpus;
  private final RandomData data;

  private RandomScenario(long seed) {
    random = Seeds.stream(seed, "check", 0);
    data = new RandomData(seed);
    sites = 1 + random.nextInt(7);
    gpus = chance(0.4);
  }

  static Scenario draw(long seed, PolicyPair policies, boolean faulty) {
    RandomScenario drawer = new RandomScenario(seed);
    Federation federation = drawer.federation();
    Workload workload = Workload.of(RandomDependencies.add(seed, drawer.jobs(federation)));
    return new Scenario(
        "check", seed, federation, policies, workload, faulty ? drawer.faults() : List.of());
  }

  private Federation federation() {
    List<Site> drawn = IntStream.range(0, sites).mapToObj(this::site).toList();
    List<Network.Link> links = new ArrayList<>();
    for (int site = 1; site < sites; site++) {
      if (chance(0.5)) {
        links.add(
            new Network.Link(
                site, random.nextInt(site), pick(0, 5, 80, 200) * Time.MILLISECOND, 0));
      }
    }
    Network network = new Network(sites, pick(0, 0, 20) * Time.MILLISECOND, 0, links);
    Overflow overflow =
        chance(0.15)
            ? new Overflow(
                List.of(new Overflow.Cloud("cloud", 1.5, 1, 0.1, 0)),
                10 * Time.SECOND,
                pick(100, 100_000))
            : Overflow.NONE;
    Rules rules =
        new Rules(
            pick(0, 1, 1, 10) * Time.SECOND,
            pick(0, 2) * Time.SECOND,
            Rules.DEFAULT.maxCallDelay(),
            pick(2, 5),
            overflow,
            Span.WHOLE_RUN);
    return new Federation(drawn, data.limit(network, sites), rules);
  }

  private Site site(int index) {
    PowerModel typical = PowerModel.TYPICAL;
    PowerModel power =
        new PowerModel(
            new PowerModel.Level(pick(0, 10), pick(0, 100)),
            typical.server(),
            typical.processor(),
            typical.core(),
            pick(4, 8, 20),
            pick(0, 5, 30) * Time.SECOND,
            150,
            chance(0.2) ? List.of(50.0, 130.0, 190.0) : List.of(),
            new PowerModel.Gpu(pick(0, 30), pick(100, 250)));
    SiteLimits limits =
        chance(0.25)
            ? new SiteLimits(pick(1000, 4000), SiteLimits.UNLIMITED, pick(0, 3, 50), 0.75)
            : SiteLimits.NONE;
    QueueDiscipline[] queues = QueueDiscipline.values();
    return new Site(
        "site-" + index,
        1 + random.nextInt(4),
        pick(1, 2),
        pick(1, 2, 4),
        pick(1, 2, 2, 4) / 2.0,
        pick(0, 0, 3) / 10.0,
        queues[random.nextInt(queues.length)],
        chance(0.3),
        power,
        new Tariff(
            pick(0, 1, 3),
            HourlySeries.constant(pick(0, 1)),
            HourlySeries.constant(pick(0, 100, 400)),
            EnumSet.allOf(Rate.class)),
        limits.withGpusPerServer(gpus ? pick(0, 1, 2, 4) : 0),
        chance(0.5) ? GPU : List.of());
  }

  private List<Job> jobs(Federation federation) {
    int count = random.nextInt(250);
    int cores = federation.sites().stream().mapToInt(Site::cores).sum();
    double load = pick(2, 8, 15) / 10.0;
    double meanSeconds = Math.min(60, load * cores * Time.toSeconds(ARRIVALS_END) / (count + 1));
    boolean inBursts = chance(0.4);
    List<Job> jobs = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      double arrival = Time.toSeconds(ARRIVALS_END) * random.nextDouble();
      jobs.add(job(index, count, inBursts ? 15 * Math.floor(arrival / 15) : arrival, meanSeconds));
    }
    jobs.add(Job.builder().arrival(Time.toSeconds(LAST_ARRIVAL)).duration(1).build("last"));
    jobs.sort(Comparator.comparingLong(Job::arrival));
    return jobs;
  }

  private Job job(int index, int count, double arrival, double meanSeconds) {
    double duration = chance(0.03) ? 0 : 2 * meanSeconds * random.nextDouble();
    Job.Builder job =
        Job.builder()
            .arrival(arrival)
            .origin(chance(0.3) ? Job.NO_ORIGIN : chance(0.5) ? 0 : random.nextInt(sites))
            .group(chance(0.5) ? "group-" + random.nextInt(4) : null);
    boolean call = chance(0.4);
    JobOptions.Builder options = JobOptions.builder();
    if (call && duration >= 1 && index % 4 == 0) {
      options.lease(Time.ofSeconds(duration));
    } else {
      job.duration(duration);
    }
    if (call) {
      job.kind(JobKind.VOIP).cores(pick(5, 50, 100, 200) / 100.0).patience(pick(0, 0, 3, 60));
    } else {
      job.cores(pick(1, 1, 1, 1, 2, 3, 8, 40)).estimate(duration * pick(1, 2, 2, 6) / 2);
      options.gpus(gpus ? pick(0, 0, 0, 1, 1, 2, 5) : 0);
    }
    if (chance(0.25)) {
      Map<String, Double> talksTo =
          chance(0.6) ? Map.of("job-" + random.nextInt(count), 5.0) : Map.of();
      options
          .deadline(Time.MINUTE)
          .requires(chance(0.3) ? GPU : List.of())
          .pinned(chance(0.3))
          .talksTo(talksTo)
          .memory(pick(0, 600, 2000));
    }
    return data.addData(job.options(options.build()).build("job-" + index));
  }

  private List<Fault> faults() {
    List<Fault> faults = new ArrayList<>();
    for (int left = 1 + random.nextInt(6); left > 0; left--) {
      long at = random.nextLong(ARRIVALS_END);
      long length = 1 + random.nextLong(pick(1, 8, 45) * Time.SECOND);
      faults.add(new Fault(effect(), at, length, chance(0.3) ? 15 * Time.SECOND : 0, FAULTS_END));
    }
    return faults;
  }

  private Fault.Effect effect() {
    int site = random.nextInt(sites);
    return switch (random.nextInt(8)) {
      case 0 -> new Fault.Crash(List.of(Address.node(site), Address.balancer(site)));
      case 1 -> new Fault.Crash(List.of(Address.BROKER));
      case 2, 3 -> new Fault.Crash(List.of());
      case 4 -> new Fault.Partition(List.of());
      case 5 -> new Fault.Partition(List.of(chance(0.5) ? Address.node(site) : Address.BROKER));
      case 6 -> new Fault.Drain(site);
      default ->
          new Fault.Noise(
              pick(0, 100, 4000) * Time.MILLISECOND, pick(0, 1, 5) / 10.0, pick(0, 3) / 10.0);
    };
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  private int pick(int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
