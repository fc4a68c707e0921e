package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;

/** Every chosen constant of the policy. All else follows from the scenario and the parameters. */
final class Tuning {
  /** The least time between two plans while there are calls. */
  static final long PERIOD = 5 * Time.SECOND;

  /** The same for all that is not urgent, and the span in which a surge is noticed. */
  static final long SLOW_PERIOD = 30 * Time.SECOND;

  /** The grain of the call history, the span that counts as recent, and a deadline's guard. */
  static final long SLOT = 5 * Time.MINUTE;

  /** The span that counts as the present. The level of call demand is remembered half as long. */
  static final long MEMORY = 30 * Time.MINUTE;

  /**
   * The memory is longer by this many lead times, since a far forecast gains less from the news.
   */
  static final int MEMORY_PER_LEAD = 4;

  /** How long the scatter of call demand is remembered. It takes many samples to measure. */
  static final long SCATTER_MEMORY = 3 * Time.HOUR;

  /** At this many calls under way, the spare room is exactly the stated margin. */
  static final double MARGIN_CALLS = 400;

  /** At first the memory is only this share of the time so far, to forget the initial rise. */
  static final double EARLY_MEMORY = 1.0 / 6;

  /** How many days of call history are kept: two of each weekday. */
  static final int DAYS = 14;

  /** Days are alike if their demand differs by no more than this factor. */
  static final double ALIKE = 1.5;

  /** In this time all but 1/e of a departure from the forecast passes. */
  static final long DEPARTURE_LIFE = 90 * Time.SECOND;

  /** A surge is taken to be this much larger than it seems, since the measured rate trails it. */
  static final double SURGE_GAIN = 1.5;

  /** Chance does not explain a departure of more standard deviations than this. */
  static final double OUTLIER = 3;

  /** The same for the rate of arrivals, which every balancer tests all day. */
  static final double SURGE_THRESHOLD = 4;

  /** A surge must last this share of the time by which waking takes longer than a slot. */
  static final double SURGE_PROOF = 0.2;

  /** No site holds a server for less, so another balancer knows when to ask again. */
  static final long MIN_HOLD = 2 * Time.MINUTE;

  /** The share of the margin that new batch jobs must leave to calls. */
  static final double RESERVED_SHARE = 0.75;

  /** How many balancers are taken to be spending the same slack on batch jobs. */
  static final int SLACK_FACTOR = 4;

  /** The share of offered calls that may be refused. A refusal doubles a call's set-up time. */
  static final double CALLS_REFUSED = 0.003;

  /** The same for batch jobs, which a refusal hardly delays. */
  static final double BATCH_REFUSED = 0.3;

  /** Among how many free places a call is drawn, until refusals have shown how many it takes. */
  static final int FIRST_DRAW = 24;

  /** By how much a refusal widens the draw among free places. */
  static final double DRAW_GROWTH = 0.1;

  /** How many balancers may choose the same site between two reports. */
  static final int BALANCERS_PER_SITE = 16;

  /** The share of all capacity that jobs which are put off count on. The rest guards deadlines. */
  static final double BOOKABLE = 0.8;

  /** Sites are busy above this share of their capacity. Below it, the daily mean stands in. */
  static final double BUSY = 0.5;

  /** For how many wake-up times a batch job may wait for the cores of shorter jobs. */
  static final int WAKE_TIMES_WAITED = 6;

  private Tuning() {}
}
