package dev.isobar.scenario.keys;

import dev.isobar.core.model.PowerModel;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.ListOf;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys under a site's {@code power}. */
final class PowerKeys {
  private static final Keys LEVEL_KEYS = new Keys();
  private static final Key<Double> OFF =
      LEVEL_KEYS.add("offWatts", Scalars.NUMBER, "Drawn all the time.");
  private static final Key<Double> IDLE =
      LEVEL_KEYS.add("idleWatts", Scalars.NUMBER, "Drawn besides while on.");

  private static final Keys CORE_KEYS = Keys.including(LEVEL_KEYS);
  private static final Key<Double> USED =
      CORE_KEYS.add("usedWatts", Scalars.NUMBER, "Drawn besides while busy.");

  private static final Keys GPU_KEYS = new Keys();
  private static final Key<Double> GPU_IDLE =
      GPU_KEYS.add("idleWatts", Scalars.NUMBER, "Drawn while its server is awake.");
  private static final Key<Double> GPU_USED =
      GPU_KEYS.add("usedWatts", Scalars.NUMBER, "Drawn besides while a job holds it.");

  private static final Keys WAKE_KEYS = new Keys();
  private static final Key<Long> WAKE_TIME =
      WAKE_KEYS.add("time", Scalars.TIME, "How long waking takes.");
  private static final Key<Double> WAKE_WATTS =
      WAKE_KEYS.add("watts", Scalars.NUMBER, "The server's whole draw while it wakes.");

  static final Keys KEYS = new Keys();
  private static final Key<ServerPreset> PRESET =
      KEYS.addMain(
          "preset",
          Scalars.choice(ServerPreset.class),
          "A measured server, which gives the curve and the cores.");
  private static final Key<Section> SITE =
      KEYS.add("site", LEVEL_KEYS, "What the site draws besides its servers.");
  private static final Key<Section> SERVER =
      KEYS.add("server", LEVEL_KEYS, "What a server draws besides its processors.");
  private static final Key<Section> PROCESSOR =
      KEYS.add("processor", LEVEL_KEYS, "What a processor draws besides its cores.");
  private static final Key<Section> CORE = KEYS.add("core", CORE_KEYS, "What a core draws.");
  private static final Key<Section> GPU =
      KEYS.add("gpu", GPU_KEYS, "What a GPU draws, also beside a preset or curve.");
  private static final Key<Section> WAKE =
      KEYS.add("wake", WAKE_KEYS, "What waking a server takes.");
  private static final Key<List<Double>> CURVE =
      KEYS.add(
          "curve",
          new ListOf<>(Scalars.NUMBER),
          "An awake server's whole draw at evenly spaced loads from 0 to 100%.");

  private PowerKeys() {}

  static @Nullable ServerPreset preset(Section power) {
    return power.find(PRESET);
  }

  static PowerModel read(Section power) {
    power.atMostOne(PRESET, CURVE);
    ServerPreset preset = preset(power);
    PowerModel.Level none = PowerModel.Level.NONE;
    PowerModel base =
        preset == null
            ? new PowerModel(none, none, none, none, 0, 0, 0, List.of())
            : preset.power();
    List<Double> curve = power.get(CURVE, base.curve());
    if (!curve.isEmpty()) {
      String replaced = "has no effect, since a preset or curve gives an awake server's whole draw";
      power.only(replaced, PRESET, CURVE, SITE, SERVER, WAKE, GPU);
      power.section(SERVER).only(replaced, OFF);
    }
    Section core = power.section(CORE);
    Section wake = power.section(WAKE);
    return power.build(
        () ->
            new PowerModel(
                level(power.section(SITE), none),
                level(power.section(SERVER), base.server()),
                level(power.section(PROCESSOR), none),
                level(core, none),
                watts(core, USED, 0),
                wake.get(WAKE_TIME, base.wakeTime()),
                watts(wake, WAKE_WATTS, base.wakeWatts()),
                curve,
                gpu(power.section(GPU), base.gpu())));
  }

  private static PowerModel.Gpu gpu(Section gpu, PowerModel.Gpu base) {
    return gpu.build(
        () ->
            new PowerModel.Gpu(
                gpu.get(GPU_IDLE, base.idleWatts()), gpu.get(GPU_USED, base.usedWatts())));
  }

  private static PowerModel.Level level(Section level, PowerModel.Level base) {
    return level.build(
        () ->
            new PowerModel.Level(
                level.get(OFF, base.offWatts()), level.get(IDLE, base.idleWatts())));
  }

  private static double watts(Section section, Key<Double> key, double otherwise) {
    double watts = section.get(key, otherwise);
    section.require(watts >= 0, key, "must not be negative");
    return watts;
  }
}
