package dev.isobar.policies.agent;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import java.util.ArrayList;
import java.util.List;

/**
 * What a balancer knows when it decides on one job, as a row of numbers in seconds and cores. It
 * reads only the policy's context, so it holds nothing that a policy may not know.
 */
public final class Observation {
  private static final List<String> JOB_COLUMNS =
      List.of(
          "hourOfDay",
          "isCall",
          "cores",
          "estimate",
          "waited",
          "hasDeadline",
          "timeLeft",
          "mayPutOff");

  private static final List<String> SITE_COLUMNS =
      List.of(
          "eligible",
          "isHome",
          "load",
          "work",
          "queuedJobs",
          "awakeServers",
          "reportAge",
          "watts",
          "delay",
          "cores",
          "speed",
          "wattsPerWork");

  private static final int[] HOURS_AHEAD = {0, 1, 2, 4, 8};

  private final PolicyContext context;
  private final List<Rate> rates;
  private final float[] row;
  private final int columnsPerSite;
  private int column;

  /** A forecast is costly to read, so what no report affects is kept until a rate changes. */
  private long ratesChangeAt;

  Observation(PolicyContext context) {
    this.context = context;
    this.rates = rates(context.federation());
    this.columnsPerSite = siteColumns(context.federation()).size();
    this.row = new float[JOB_COLUMNS.size() + context.sites() * columnsPerSite];
  }

  /** The job's columns, and then each site's, as {@code eu.load}. */
  public static List<String> columns(Federation federation) {
    List<String> columns = new ArrayList<>(JOB_COLUMNS);
    List<String> ofSite = siteColumns(federation);
    for (Site site : federation.sites()) {
      ofSite.forEach(name -> columns.add(site.name() + "." + name));
    }
    return columns;
  }

  private static List<String> siteColumns(Federation federation) {
    List<String> columns = new ArrayList<>(SITE_COLUMNS);
    for (Rate rate : rates(federation)) {
      columns.add(rate.key());
      for (int ahead = 1; rate != Rate.PRICE && ahead < HOURS_AHEAD.length; ahead++) {
        columns.add(rate.key() + "In" + HOURS_AHEAD[ahead] + "h");
      }
    }
    return columns;
  }

  /** Those that every site states. Any other would read as 0 where it is not known. */
  private static List<Rate> rates(Federation federation) {
    List<Rate> rates = new ArrayList<>(List.of(Rate.PRICE, Rate.CARBON, Rate.ELECTRICITY_PRICE));
    federation.sites().forEach(site -> rates.removeIf(rate -> !site.tariff().states(rate)));
    return rates;
  }

  float[] of(JobView job, boolean mayPutOff) {
    long now = context.now();
    long deadline = job.options().deadline();
    column = 0;
    put((double) (now % Time.DAY) / Time.HOUR);
    put(job.call());
    put(Cores.toCores(job.cores()));
    put(Time.toSeconds(job.estimate()));
    put(Time.toSeconds(now - job.arrival()));
    put(deadline != Time.UNSET);
    put(deadline == Time.UNSET ? 0 : Time.toSeconds(job.arrival() + deadline - now));
    put(mayPutOff);
    boolean newRates = now >= ratesChangeAt;
    if (newRates) {
      ratesChangeAt = Time.NEVER;
    }
    for (int site = 0; site < context.sites(); site++) {
      column = JOB_COLUMNS.size() + site * columnsPerSite;
      putState(job, site);
      if (newRates) {
        putFixedAndRates(site);
      }
    }
    return row;
  }

  private void putState(JobView job, int index) {
    Site site = context.federation().site(index);
    LoadReport report = context.report(index);
    put(context.eligible(job, index));
    put(index == job.home());
    put(context.load(index));
    put(context.work(index));
    put(report.queuedJobs());
    put(report.awakeServers());
    put(Time.toSeconds(context.now() - report.at()));
    put(watts(site, report));
  }

  /** The draw that a report implies, if its busy servers are equally loaded. */
  private static double watts(Site site, LoadReport report) {
    int busy = report.busyServers();
    int asleep = site.servers() - report.awakeServers() - report.wakingServers();
    return site.overheadWatts()
        + (busy == 0 ? 0 : busy * site.serverWatts(report.used() / busy))
        + (report.awakeServers() - busy) * site.serverWatts(0)
        + report.wakingServers() * site.wakingServerWatts()
        + asleep * site.sleepingServerWatts();
  }

  private void putFixedAndRates(int index) {
    Site site = context.federation().site(index);
    put(Time.toSeconds(context.federation().network().delay(context.self(), index)));
    put(site.cores());
    put(site.effectiveSpeed());
    put(site.wattsPerWork());
    for (Rate rate : rates) {
      switch (rate) {
        case PRICE -> put(site.tariff().price());
        case CARBON -> putForecast(site.tariff().carbon());
        case ELECTRICITY_PRICE -> putForecast(site.tariff().electricityPrice());
      }
    }
  }

  private void putForecast(HourlySeries series) {
    long horizon = context.federation().rules().forecast().horizon();
    for (int hours : HOURS_AHEAD) {
      long ahead = Math.min(hours * Time.HOUR, horizon);
      long time = context.now() + ahead;
      put(series.at(time));
      ratesChangeAt = Math.min(ratesChangeAt, series.changeAfter(time) - ahead);
    }
  }

  private void put(boolean value) {
    put(value ? 1 : 0);
  }

  private void put(double value) {
    row[column++] = (float) value;
  }
}
