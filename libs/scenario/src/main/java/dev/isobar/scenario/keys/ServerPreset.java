package dev.isobar.scenario.keys;

import dev.isobar.core.model.PowerModel;
import java.util.List;

/** Servers measured by SPECpower_ssj2008: watts at 0, 10, ... 100% load. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
enum ServerPreset {
  HP_ML110_G4(
      1, 2, List.of(86.0, 89.4, 92.6, 96.0, 99.5, 102.0, 106.0, 108.0, 112.0, 114.0, 117.0)),
  HP_ML110_G5(
      1, 2, List.of(93.7, 97.0, 101.0, 105.0, 110.0, 116.0, 121.0, 125.0, 129.0, 133.0, 135.0)),
  DELL_R630(
      2, 22, List.of(46.7, 89.8, 107.0, 124.0, 141.0, 154.0, 167.0, 184.0, 209.0, 240.0, 279.0)),
  DELL_R740(
      2, 28, List.of(52.3, 129.0, 147.0, 170.0, 195.0, 224.0, 255.0, 292.0, 344.0, 408.0, 457.0)),
  HPE_DL385(
      2, 64, List.of(101.0, 207.0, 237.0, 265.0, 292.0, 328.0, 359.0, 417.0, 451.0, 507.0, 548.0));

  final int processors;
  final int coresPerProcessor;
  final List<Double> curve;

  ServerPreset(int processors, int coresPerProcessor, List<Double> curve) {
    this.processors = processors;
    this.coresPerProcessor = coresPerProcessor;
    this.curve = curve;
  }

  /** The benchmark measures no sleep, waking or GPU, so those are a typical server's. */
  PowerModel power() {
    PowerModel typical = PowerModel.TYPICAL;
    PowerModel.Level none = PowerModel.Level.NONE;
    PowerModel.Level asleep = new PowerModel.Level(typical.server().offWatts(), 0);
    return new PowerModel(
        none,
        asleep,
        none,
        none,
        0,
        typical.wakeTime(),
        curve.get(curve.size() - 1),
        curve,
        typical.gpu());
  }
}
