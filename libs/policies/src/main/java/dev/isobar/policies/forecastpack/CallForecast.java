package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;

/**
 * How much capacity calls will need a little ahead, in cores of speed 1. Demand follows the usual
 * day, plus a level and a trend of its own. The number of calls under way scatters about that like
 * a Poisson count, so the margin grows with its square root.
 */
final class CallForecast {
  private final double margin;
  private final long startedAt;
  private final Smoother smoothed = new Smoother();
  private final CallHistory history;
  private DemandSample sample = DemandSample.EMPTY;
  private long sampledAt;

  /** Recent means of the squared departure from the forecast, and of what Poisson's would be. */
  private double variance;

  private double poissonVariance;

  CallForecast(double margin, long now) {
    this.margin = margin;
    this.startedAt = now;
    this.sampledAt = now;
    this.history = new CallHistory(now);
  }

  DemandSample sample() {
    return sample;
  }

  /**
   * Takes a sample. The history also counts calls that were turned away, to have room for them
   * another day.
   */
  void add(long now, DemandSample next, double offeredOverCarried, long lead) {
    // Nothing says when the demand changed within a long gap, so only the lesser is recorded.
    boolean longGap = now - sampledAt > Tuning.SLOT;
    history.add(
        sampledAt,
        now,
        longGap ? Math.min(sample.calls(), next.calls()) : next.calls() * offeredOverCarried);
    smoothed.shift(history.change(sampledAt, now));
    double gap = Math.max(1, Time.toSeconds(now - sampledAt));
    // At first all is soon forgotten, since the rise from an empty federation will not go on.
    double longest = Time.toSeconds(now - startedAt) * Tuning.EARLY_MEMORY + 0.1;
    long levelMemory = Tuning.MEMORY / 2 + Tuning.MEMORY_PER_LEAD * lead;
    smoothed.add(next.calls(), gap, Math.min(longest, Time.toSeconds(levelMemory)));
    sample = next;
    sampledAt = now;
    double scatterMemory = Math.min(longest, Time.toSeconds(Tuning.SCATTER_MEMORY));
    double weight = 1 - StrictMath.exp(-gap / scatterMemory);
    variance += weight * (departure() * departure() - variance);
    poissonVariance += weight * (deviation() * deviation() - poissonVariance);
  }

  /** What calls may need after this time, if a surge adds so much by then. */
  double needed(long lead, double surge) {
    // The history blurs a step over its slot, so rises are expected early and falls late.
    double usual =
        Math.max(
            history.highChange(sampledAt, sampledAt + Math.max(0, lead - Tuning.SLOT / 2)),
            history.highChange(sampledAt, sampledAt + lead + Tuning.SLOT / 2));
    double trend = smoothed.after(Time.toSeconds(lead)) - smoothed.after(0);
    double expected =
        sample.calls()
            - (1 - StrictMath.exp(-(double) lead / Tuning.DEPARTURE_LIFE)) * departure()
            + trend
            + usual
            + surge;
    return Math.max(sample.callSize(), expected + spare(expected, lead));
  }

  /** The present demand and half its margin, for which servers that are awake stay so. */
  double neededNow(long lead) {
    return sample.calls() + spare(sample.calls(), lead) / 2;
  }

  private double spare(double demand, long lead) {
    double dispersion = variance > poissonVariance ? variance / poissonVariance : 1;
    // The level drifts too, so a forecast's variance grows with how far it looks.
    double drift = Math.min(1, (double) lead / Tuning.MEMORY);
    return deviations(demand) * deviation(demand) * Math.sqrt(dispersion * (1 + drift));
  }

  /**
   * The margin that blocks the same share of any number of calls. By Erlang's formula, z deviations
   * above n calls block about exp(-z^2 / 2) / sqrt(n) of them, so z^2 falls as ln n rises. It falls
   * by a tenth at most, since many calls are spread over many sites, whose last free places are
   * missed.
   */
  private double deviations(double demand) {
    double calls = Math.max(1, demand / sample.callSize());
    double squared = margin * margin - StrictMath.log(calls / Tuning.MARGIN_CALLS);
    return Math.max(0.9 * margin, Math.min(2 * margin, Math.sqrt(Math.max(0, squared))));
  }

  /** The factor by which the demand usually grows from lately to just after this time, or 1. */
  double usualGrowth(long lead) {
    double before = history.usualAt(sampledAt - Tuning.SLOT) + sample.callSize();
    return Math.max(
        1, (history.usualAt(sampledAt + lead + Tuning.SLOT) + sample.callSize()) / before);
  }

  /** When earlier days next suggest more calls than there are now, or never. */
  long nextRise() {
    return history.nextAbove(sample.calls() + sample.callSize());
  }

  /** The standard deviation of the demand of calls, were they Poisson. */
  double deviation() {
    return deviation(sample.calls());
  }

  private double deviation(double demand) {
    return Math.sqrt(sample.callSize() * Math.max(sample.callSize(), demand));
  }

  private double departure() {
    double most = Tuning.OUTLIER * deviation();
    return Math.max(-most, Math.min(most, sample.calls() - smoothed.after(0)));
  }
}
