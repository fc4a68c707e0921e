package dev.isobar.scenario.workload;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.JobStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * Jobs made from a seed. Arrivals, origins and job fields each draw from their own random stream,
 * so a change of rate leaves the durations as they were.
 *
 * @param bagSize if given, each arrival is a bag of this many jobs with one origin and group
 */
public record Generator(
    Arrivals arrivals, @Nullable Distribution bagSize, Origins origins, JobTemplate template)
    implements Source {

  /**
   * At most {@code count} arrivals, from {@code from} and before {@code until}.
   *
   * @param gap seconds between arrivals; with a constant gap the first is at {@code from}
   */
  public record Arrivals(
      Distribution gap, DailyProfile profile, long from, long until, long count) {}

  /** Rough numbers of jobs: in all, and open at once even on sites with room for all of them. */
  public record Size(double jobs, double openAtOnce) {}

  public Size size() {
    double gap =
        arrivals.gap() instanceof Distribution.Exponential poisson
            ? poisson.mean()
            : sampleMean(arrivals.gap());
    double count = (double) arrivals.count();
    if (gap > 0 && arrivals.until() != Time.NEVER) {
      count = Math.min(count, Time.toSeconds(arrivals.until() - arrivals.from()) / gap);
    }
    double bag = bagSize == null ? 1 : Math.max(1, sampleMean(bagSize));
    // A call that finds no room does not stay.
    double stay =
        template.kind() == JobKind.VOIP || template.duration() == null
            ? 0
            : sampleMean(template.duration());
    return new Size(count * bag, bag * (gap == 0 ? count : Math.min(count, 1 + stay / gap)));
  }

  private static double sampleMean(Distribution distribution) {
    UniformRandomProvider random = Seeds.stream(0, "size", 0);
    int draws = 100;
    double mean = 0;
    for (int draw = 0; draw < draws; draw++) {
      mean += distribution.draw(random) / draws;
    }
    return mean;
  }

  @Override
  public JobStream open(Pass pass) {
    return new Jobs(pass);
  }

  @Override
  public boolean variesWithSeed() {
    return JobTemplate.varies(arrivals.gap())
        || JobTemplate.varies(bagSize)
        || origins.atRandom()
        || template.varies();
  }

  private final class Jobs implements JobStream {
    private final Pass pass;
    private final UniformRandomProvider forArrivals;
    private final UniformRandomProvider forOrigins;
    private final UniformRandomProvider forFields;
    private final JobOptions options;
    private final double steadyStart;
    private double elapsed;
    private double time;
    private long arrived;
    private long made;
    private long leftInBag;
    private int origin;
    private @Nullable String group = template.group();

    Jobs(Pass pass) {
      this.pass = pass;
      forArrivals = pass.random("arrivals");
      forOrigins = pass.random("origins");
      forFields = pass.random("fields");
      options = pass.options(template.options());
      time = Time.toSeconds(arrivals.from());
      steadyStart = arrivals.profile().toSteady(time);
    }

    @Override
    public @Nullable Job next() {
      if (leftInBag == 0 && !arrive()) {
        return null;
      }
      leftInBag--;
      Job.Builder job = template.draft(forFields).options(options);
      return job.arrival(time).origin(origin).group(group).build(pass.id(Long.toString(++made)));
    }

    @Override
    public double progress() {
      double byTime =
          (double) (Time.ofSeconds(time) - arrivals.from()) / (arrivals.until() - arrivals.from());
      return Math.min(1, Math.max(byTime, (double) arrived / Math.max(1, arrivals.count())));
    }

    private boolean arrive() {
      if (arrived == arrivals.count()) {
        return false;
      }
      elapsed =
          arrivals.gap() instanceof Distribution.Constant gap
              ? arrived * gap.value()
              : elapsed + arrivals.gap().draw(forArrivals);
      time = Math.max(time, arrivals.profile().toModel(steadyStart + elapsed));
      if (arrivals.until() != Time.NEVER && Time.ofSeconds(time) >= arrivals.until()) {
        return false;
      }
      if (Time.ofSeconds(time) > Time.LIMIT) {
        throw pass.generatorError(" runs past 100 years: raise the rate or lower count");
      }
      origin = origins.pick(arrived++, forOrigins);
      leftInBag = bagSize == null ? 1 : (long) bagSize.drawWhole(forFields);
      if (bagSize != null && template.group() == null) {
        group = pass.id("bag-" + arrived);
      }
      return true;
    }
  }
}
