package dev.isobar.broker.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Stream;

/**
 * The digest by which a ledger of format 1 knows its federation. It is of the text that the model's
 * records printed in version 0.1.0, which is written out here so that those records may change.
 */
public final class FormatOneDigest {
  private FormatOneDigest() {}

  public static String of(Federation federation) {
    Network network = federation.network();
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      Stream.of(
              federation.sites().stream().map(FormatOneDigest::text),
              network.links().stream().map(FormatOneDigest::text),
              Stream.of(network.defaultDelay(), network.defaultLoss(), text(federation.rules())))
          .flatMap(parts -> parts)
          .forEach(part -> digest.update((part + "\n").getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  private static String text(Site site) {
    return ("Site[name=%s, servers=%s, processorsPerServer=%s, coresPerProcessor=%s, speed=%s,"
            + " backgroundLoad=%s, queue=%s, sleepProcessors=%s, power=%s,"
            + " tariff=Tariff[price=%s, electricityPrice=%s, carbon=%s], limits=%s, features=%s]")
        .formatted(
            site.name(),
            site.servers(),
            site.processorsPerServer(),
            site.coresPerProcessor(),
            site.speed(),
            site.backgroundLoad(),
            site.queue().name(),
            site.sleepProcessors(),
            text(site.power()),
            site.tariff().price(),
            text(site.tariff().electricityPrice()),
            text(site.tariff().carbon()),
            text(site.limits()),
            site.features());
  }

  private static String text(PowerModel power) {
    return ("PowerModel[site=%s, server=%s, processor=%s, core=%s, usedWatts=%s, wakeTime=%s,"
            + " wakeWatts=%s, curve=%s]")
        .formatted(
            text(power.site()),
            text(power.server()),
            text(power.processor()),
            text(power.core()),
            power.usedWatts(),
            power.wakeTime(),
            power.wakeWatts(),
            power.curve());
  }

  private static String text(PowerModel.Level level) {
    return "Level[offWatts=%s, idleWatts=%s]".formatted(level.offWatts(), level.idleWatts());
  }

  private static String text(HourlySeries series) {
    return "HourlySeries[values=%s]".formatted(series.values());
  }

  private static String text(SiteLimits limits) {
    return "SiteLimits[memory=%s, bandwidth=%s, callsPerServer=%s, callUtilization=%s]"
        .formatted(
            limits.memory(), limits.bandwidth(), limits.callsPerServer(), limits.callUtilization());
  }

  private static String text(Network.Link link) {
    return "Link[a=%s, b=%s, delay=%s, loss=%s]"
        .formatted(link.a(), link.b(), link.delay(), link.loss());
  }

  private static String text(Rules rules) {
    return ("Rules[reportInterval=%s, migrationTime=%s, maxCallDelay=%s, maxAttempts=%s,"
            + " overflow=Overflow[clouds=%s, after=%s, budget=%s], measure=Span[from=%s, to=%s]]")
        .formatted(
            rules.reportInterval(),
            rules.migrationTime(),
            rules.maxCallDelay(),
            rules.maxAttempts(),
            rules.overflow().clouds().stream().map(FormatOneDigest::text).toList(),
            rules.overflow().after(),
            rules.overflow().budget(),
            rules.measure().from(),
            rules.measure().to());
  }

  private static String text(Overflow.Cloud cloud) {
    return "Cloud[name=%s, speed=%s, price=%s, efficiency=%s, delay=%s]"
        .formatted(cloud.name(), cloud.speed(), cloud.price(), cloud.efficiency(), cloud.delay());
  }
}
