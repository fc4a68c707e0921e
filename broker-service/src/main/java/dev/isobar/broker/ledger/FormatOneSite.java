package dev.isobar.broker.ledger;

import dev.isobar.core.broker.Meters;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a ledger of format 1 shows of the site at one position.
 *
 * @param load its node's last report, at which it drew {@code watts}
 * @param price what its jobs were charged, or NaN if none shows it
 */
record FormatOneSite(Consumption used, @Nullable LoadReport load, double watts, double price) {
  private static final double JOULES_PER_KILOWATT_HOUR = 3.6e6;
  private static final MathContext STATED_DIGITS = new MathContext(6);
  private static final double TOLERANCE = 1e-5;

  /** {@code accounts} is empty if the ledger has no meters. */
  static FormatOneSite read(Session session, List<Meters.Account> accounts, int position) {
    double price =
        session
            .query(
                "SELECT cores, changed_at, progress FROM jobs WHERE site = ? AND site >= 0"
                    + " AND state = 'COMPLETED' AND attempt = 1 AND duration > 0 LIMIT 100",
                row -> priceOf(row.getLong(1), row.getLong(2), row.getString(3)),
                position)
            .stream()
            .filter(Double::isFinite)
            .findFirst()
            .orElse(Double.NaN);
    if (accounts.isEmpty()) {
      return new FormatOneSite(Consumption.NONE, null, 0, price);
    }
    Meters.Account node = accounts.get(Address.node(position).index());
    return new FormatOneSite(
        node.total().lifetime(), node.latest().load(), node.latest().watts(), price);
  }

  /** Whether that site could have made the last report. */
  boolean couldBe(Site site) {
    if (load == null) {
      return true;
    }
    int asleep = site.servers() - load.awakeServers() - load.wakingServers();
    double ofBusyServers =
        watts
            - site.overheadWatts()
            - asleep * site.sleepingServerWatts()
            - load.wakingServers() * site.wakingServerWatts()
            - (load.awakeServers() - load.busyServers()) * site.serverWatts(0);
    DoubleSummaryStatistics ofOne =
        DoubleStream.concat(
                DoubleStream.of(site.serverWatts(0), site.serverWatts(site.serverCapacity())),
                site.power().curve().stream().mapToDouble(point -> point))
            .summaryStatistics();
    return asleep >= 0
        && ofBusyServers >= load.busyServers() * ofOne.getMin() - TOLERANCE * watts
        && ofBusyServers <= load.busyServers() * ofOne.getMax() + TOLERANCE * watts;
  }

  /** That site with the servers that were on, which are all of them unless some slept. */
  Site withItsServers(Site site) {
    int on = load == null ? 0 : load.awakeServers() + load.wakingServers();
    return on == 0 ? site : site.withServers(on);
  }

  /** That site with the constant rates that were paid here. */
  Site withItsRates(Site site) {
    Tariff now = site.tariff();
    Tariff then =
        new Tariff(
            asStated(price, now.price()),
            paid(used.electricityCost(), now.electricityPrice()),
            paid(used.carbonGrams(), now.carbon()));
    Set<Rate> stated = new HashSet<>(then.stated());
    // A rate that is stated as 0 now was most likely stated so then.
    Set<Rate> notZero = new Tariff(now.price(), now.electricityPrice(), now.carbon()).stated();
    now.stated().stream().filter(rate -> !notZero.contains(rate)).forEach(stated::add);
    return site.withTariff(
        new Tariff(then.price(), then.electricityPrice(), then.carbon(), stated));
  }

  private HourlySeries paid(double total, HourlySeries now) {
    return now.varies()
        ? now
        : HourlySeries.constant(
            asStated(total * JOULES_PER_KILOWATT_HOUR / used.joules(), now.at(0)));
  }

  /** The number that a scenario would have stated for a measured rate. */
  private static double asStated(double measured, double now) {
    return !Double.isFinite(measured) || Math.abs(measured - now) <= TOLERANCE * Math.abs(now)
        ? now
        : BigDecimal.valueOf(measured).round(STATED_DIGITS).doubleValue();
  }

  private static double priceOf(long cores, long end, String progressText) {
    JsonNode progress = JobRows.JSON.readTree(progressText);
    double seconds = Time.toSeconds(end - progress.get("startedAt").asLong());
    return progress.get("migrations").asInt() > 0
        ? Double.NaN
        : progress.get("cost").asDouble() / (Cores.toCores(cores) * seconds);
  }
}
