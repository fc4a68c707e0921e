package dev.isobar.core.model;

import java.util.List;

/**
 * What each level of a site draws.
 *
 * @param usedWatts what a busy core adds
 * @param wakeWatts a server's whole draw while it wakes; it never counts as less than asleep
 * @param curve an awake server's whole draw at evenly spaced loads from 0 to 100%, or empty. It
 *     replaces every term below the site but the server's {@code offWatts}, its draw while asleep.
 * @param gpu what each GPU adds to its server's draw, also to a curve
 */
public record PowerModel(
    Level site,
    Level server,
    Level processor,
    Level core,
    double usedWatts,
    long wakeTime,
    double wakeWatts,
    List<Double> curve,
    Gpu gpu) {

  private static final double MAX_WATTS = 1e12;

  /** A constant draw, and a further one while on. */
  public record Level(double offWatts, double idleWatts) {
    public static final Level NONE = new Level(0, 0);

    public Level {
      InvalidField.requireBetween("offWatts", offWatts, 0, MAX_WATTS);
      InvalidField.requireBetween("idleWatts", idleWatts, 0, MAX_WATTS);
    }
  }

  /** A GPU's draw while its server is awake, and a further one while a job holds it. */
  public record Gpu(double idleWatts, double usedWatts) {
    /** A data-centre card that is rated at 300 W. */
    public static final Gpu TYPICAL = new Gpu(50, 250);

    public Gpu {
      InvalidField.requireBetween("idleWatts", idleWatts, 0, MAX_WATTS);
      InvalidField.requireBetween("usedWatts", usedWatts, 0, MAX_WATTS);
    }
  }

  /** For a site that states no power. With one processor of 8 cores: 97 W idle, 161 W busy. */
  public static final PowerModel TYPICAL =
      new PowerModel(
          Level.NONE,
          new Level(9, 60),
          new Level(0, 20),
          new Level(0, 1),
          8,
          60 * Time.SECOND,
          150,
          List.of(),
          Gpu.TYPICAL);

  public PowerModel {
    InvalidField.requireBetween("usedWatts", usedWatts, 0, MAX_WATTS);
    InvalidField.requireTime("time", wakeTime);
    InvalidField.requireBetween("watts", wakeWatts, 0, MAX_WATTS);
    InvalidField.require(curve.size() != 1, "curve", "needs at least the idle and the peak watts");
    for (double watts : curve) {
      InvalidField.requireBetween("curve", watts, 0, MAX_WATTS);
    }
    curve = List.copyOf(curve);
  }

  /** With typical GPUs. */
  public PowerModel(
      Level site,
      Level server,
      Level processor,
      Level core,
      double usedWatts,
      long wakeTime,
      double wakeWatts,
      List<Double> curve) {
    this(site, server, processor, core, usedWatts, wakeTime, wakeWatts, curve, Gpu.TYPICAL);
  }

  public PowerModel withGpu(Gpu other) {
    return new PowerModel(
        site, server, processor, core, usedWatts, wakeTime, wakeWatts, curve, other);
  }
}
