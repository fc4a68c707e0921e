package dev.isobar.core.model;

import java.util.Locale;

/** A voice codec, with the call quality that the simplified E-model (ITU-T G.107) gives it. */
public enum Codec {
  G711(0, 25.1),
  G711_NO_PLC(0, 4.3),
  G729(10, 19),
  G729A(11, 19),
  /** Any codec that the model has no values for. Its rating is NaN. */
  OTHER(Double.NaN, Double.NaN);

  /**
   * What the two ends add to the path's delay, which G.114 counts too: 25 ms for coding and
   * packetising, and 60 ms in the jitter buffer.
   */
  private static final long TERMINAL_DELAY = 85 * Time.MILLISECOND;

  private final double impairment;
  private final double lossRobustness;

  Codec(double impairment, double lossRobustness) {
    this.impairment = impairment;
    this.lossRobustness = lossRobustness;
  }

  /** By its label or its name in SDP, such as {@code PCMU} or {@code PCMU/8000}, in any case. */
  public static Codec named(String name) {
    return switch (name.split("/", 2)[0].strip().toLowerCase(Locale.ROOT)) {
      case "g711", "pcmu", "pcma" -> G711;
      case "g711-no-plc" -> G711_NO_PLC;
      case "g729" -> G729;
      case "g729a" -> G729A;
      default -> OTHER;
    };
  }

  /** The rating R over a path with this one-way delay and share (0 to 1) of packets lost. */
  public double rating(long delay, double loss) {
    double millis = (double) (delay + TERMINAL_DELAY) / Time.MILLISECOND;
    double percent = 100 * loss;
    double byDelay = 0.024 * millis + 0.11 * Math.max(0, millis - 177.3);
    double byLoss = impairment + (95 - impairment) * percent / (percent + lossRobustness);
    return 93.2 - byDelay - byLoss;
  }

  /** The mean opinion score, from 1 to 4.5, of a rating. */
  public static double mos(double rating) {
    double r = Math.max(0, Math.min(100, rating));
    return Math.max(1, 1 + 0.035 * r + 7e-6 * r * (r - 60) * (100 - r));
  }
}
