package dev.isobar.scenario.keys;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.Notation;
import dev.isobar.scenario.trace.Trace;
import dev.isobar.scenario.trace.TraceFile;
import dev.isobar.scenario.trace.WorkflowFile;
import dev.isobar.scenario.workload.CommunicatingJobs;
import dev.isobar.scenario.workload.DailyProfile;
import dev.isobar.scenario.workload.Distribution;
import dev.isobar.scenario.workload.Generator;
import dev.isobar.scenario.workload.JobTemplate;
import dev.isobar.scenario.workload.Origins;
import dev.isobar.scenario.workload.RepeatedWorkflow;
import dev.isobar.scenario.workload.SiteNames;
import dev.isobar.scenario.workload.Source;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys under {@code generate}. */
final class GeneratorKeys {
  private static final Keys PROFILE_KEYS = new Keys();
  private static final Key<List<Double>> WEIGHTS =
      PROFILE_KEYS.addMain(
          "weights",
          new ListOf<>(Scalars.NUMBER),
          "Relative rates in equal steps from local midnight, such as 24 hourly ones.");
  private static final Key<Long> OFFSET =
      PROFILE_KEYS.add(
          "offset", Scalars.SHIFT, "Local time when model time is 0, such as 9h or -5h.");

  private static final double MAX_JOBS = 2e9;

  /** Each takes some hundred bytes of memory until it ends. */
  private static final double MAX_OPEN_JOBS = 2e7;

  private static final int MAX_PAIRS = 1_000_000;
  private static final Keys TALK_KEYS = new Keys();
  private static final Key<Integer> PAIRS =
      TALK_KEYS.addRequired(
          "pairs", Scalars.INTEGER, "How many pairs of jobs with different homes talk.");
  private static final Key<Section> MESSAGES =
      TALK_KEYS.add("messagesPerSecond", DistributionKeys.AMOUNT.keys, "For each pair. Default 1.");

  static final Keys KEYS = Keys.including(JobKeys.KEYS);
  private static final Key<Long> COUNT =
      KEYS.add("count", Scalars.WHOLE, "How many jobs arrive, or how many bags or workflows.");
  private static final Key<Long> FROM =
      KEYS.add("from", Scalars.TIME, "When arrivals start. Default 0.");
  private static final Key<Long> UNTIL = KEYS.add("until", Scalars.TIME, "When arrivals stop.");
  private static final Key<Double> RATE =
      KEYS.add("ratePerSecond", Scalars.NUMBER, "The mean rate of Poisson arrivals.");
  private static final Key<Double> EVERY =
      KEYS.add(
          "every",
          Scalars.SECONDS,
          "A fixed gap between arrivals. With no rate or gap, all arrive at once.");
  private static final Key<Section> PROFILE =
      KEYS.add(
          "profile", PROFILE_KEYS, "How the rate rises and falls over a day, around its mean.");
  private static final Key<Section> BAG_SIZE =
      KEYS.add(
          "bagSize",
          DistributionKeys.AMOUNT.keys,
          "Makes each arrival a bag of this many jobs, with one origin and group.");

  static final Key<String> TRACE =
      KEYS.add(
          "trace",
          Scalars.TEXT,
          "Makes each arrival a copy of the workflow in this file, with one origin.");
  private static final Key<Section> TALK =
      KEYS.add("talk", TALK_KEYS, "Makes random pairs of its jobs exchange messages.");
  private static final Key<Double> PINNED_SHARE =
      KEYS.add("pinnedShare", Scalars.SHARE, "The chance that a job is pinned.");

  private GeneratorKeys() {}

  static Source read(Section section, SiteNames sites, ScenarioContext context) {
    JobKeys.refuseWorkflow(section, "belongs in a job under jobs, or in a column of a trace");
    if (section.has(TRACE)) {
      return workflows(section, sites, context);
    }
    JobKeys.requireLength(section);
    Distribution bagSize = DistributionKeys.AMOUNT.find(section, BAG_SIZE);
    Origins origins = JobKeys.origins(section, sites);
    if ((bagSize != null || section.has(TALK)) && origins.sites().isEmpty()) {
      // Bags and pairs need their homes before the broker would deal them out.
      origins = new Origins(sites.all(), false);
    }
    Generator generator =
        new Generator(
            section.build(() -> arrivals(section)),
            bagSize,
            origins,
            JobKeys.template(section, JobKind.BATCH));
    requireWithinLimits(section, generator.size());
    return section.has(TALK) || section.has(PINNED_SHARE) ? talkers(section, generator) : generator;
  }

  /** The file is first read when the workload is, since live services do not have it. */
  private static Source workflows(Section section, SiteNames sites, ScenarioContext context) {
    Stream.of(BAG_SIZE, TALK, PINNED_SHARE).forEach(key -> section.atMostOne(TRACE, key));
    JobTemplate template = JobKeys.template(section, JobKind.BATCH);
    Origins origins = JobKeys.origins(section, sites);
    Generator copies =
        new Generator(
            section.build(() -> arrivals(section)),
            null,
            origins.sites().isEmpty() ? new Origins(sites.all(), false) : origins,
            template.withDuration(
                requireNonNullElse(template.duration(), new Distribution.Constant(0))));
    Notation unstated = new Notation(null, null, null, null, null);
    Trace trace =
        new Trace(
            new TraceFile(context.file(section, TRACE), List.of(), Map.of(), unstated, 0, true),
            null,
            format -> template);
    return new RepeatedWorkflow(
        copies,
        pass -> {
          List<Job> tasks = WorkflowFile.read(trace, pass);
          Generator.Size size = copies.size();
          requireWithinLimits(
              section,
              new Generator.Size(size.jobs() * tasks.size(), size.openAtOnce() * tasks.size()));
          return tasks;
        });
  }

  private static void requireWithinLimits(Section section, Generator.Size size) {
    if (size.jobs() > MAX_JOBS) {
      throw section.error(tooMany(size.jobs(), "jobs", MAX_JOBS));
    }
    if (size.openAtOnce() > MAX_OPEN_JOBS) {
      throw section.error(tooMany(size.openAtOnce(), "jobs that are open at once", MAX_OPEN_JOBS));
    }
  }

  private static String tooMany(double count, String what, double limit) {
    return String.format(
        Locale.ROOT,
        "makes about %,.0f %s, and the limit is %,.0f: lower its count, until, rate or bagSize",
        count,
        what,
        limit);
  }

  private static CommunicatingJobs talkers(Section section, Generator generator) {
    section.require(
        generator.arrivals().count() <= CommunicatingJobs.MAX_JOBS,
        COUNT,
        "must be given, and at most a million, with talk or pinnedShare");
    section.atMostOne(JobKeys.TALKS_TO, TALK);
    Section talk = section.section(TALK);
    int pairs = talk.get(PAIRS, 0);
    talk.require(pairs >= 0 && pairs <= MAX_PAIRS, PAIRS, "must be from 0 to a million");
    double pinnedShare = section.get(PINNED_SHARE, 0.0);
    section.require(pinnedShare >= 0 && pinnedShare <= 1, PINNED_SHARE, "must be from 0 to 1");
    Distribution rate =
        requireNonNullElse(
            DistributionKeys.AMOUNT.find(talk, MESSAGES), new Distribution.Constant(1));
    return new CommunicatingJobs(generator, pairs, rate, pinnedShare);
  }

  private static Generator.Arrivals arrivals(Section section) {
    section.atMostOne(RATE, EVERY);
    Distribution gap = new Distribution.Constant(section.get(EVERY, 0.0));
    if (section.has(RATE)) {
      InvalidField.requireBetween(RATE.name(), section.get(RATE), 1e-9, 1e9);
      gap = new Distribution.Exponential(1 / section.get(RATE));
    }
    boolean paced = section.has(RATE) || section.get(EVERY, 0.0) > 0;
    section.require(
        section.has(COUNT) || (paced && section.has(UNTIL)),
        COUNT,
        "is required, unless there is an until with a ratePerSecond or every");
    section.require(paced || !section.has(PROFILE), PROFILE, "needs ratePerSecond or every");
    long from = section.get(FROM, 0L);
    long until = section.get(UNTIL, Time.NEVER);
    long count = section.get(COUNT, Long.MAX_VALUE);
    section.require(count >= 0, COUNT, "must not be negative");
    section.require(until > from, UNTIL, "must be later than from");
    return new Generator.Arrivals(gap, profile(section.find(PROFILE)), from, until, count);
  }

  private static DailyProfile profile(@Nullable Section profile) {
    return profile == null
        ? DailyProfile.FLAT
        : profile.build(
            () -> new DailyProfile(profile.get(WEIGHTS), Time.toSeconds(profile.get(OFFSET, 0L))));
  }
}
