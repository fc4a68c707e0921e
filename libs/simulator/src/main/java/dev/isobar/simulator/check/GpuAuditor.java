package dev.isobar.simulator.check;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.node.Node;
import dev.isobar.core.result.Result;
import dev.isobar.simulator.RunObserver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that running jobs never need more GPUs than are awake, and that each is metered once. */
final class GpuAuditor implements RunObserver {
  private static final class Held {
    final Map<Long, Integer> bySerial = new HashMap<>();
    int gpus;
    long since;
    double gpuSeconds;

    void change(long time, int by) {
      gpuSeconds += gpus * Time.toSeconds(time - since);
      since = time;
      gpus += by;
    }
  }

  private final Federation federation;
  private final List<Held> sites;
  private final Map<Long, Integer> needs = new HashMap<>();
  private long end;

  GpuAuditor(Federation federation) {
    this.federation = federation;
    this.sites = Stream.generate(Held::new).limit(federation.size()).toList();
  }

  @Override
  public void changed(JobRecord job) {
    needs.put(job.status().stamp().serial(), job.status().job().options().gpus());
  }

  @Override
  public void jobStarted(int site, long time, long serial, long footprint, int gpus) {
    int needed = needs.getOrDefault(serial, gpus);
    sites.get(site).bySerial.put(serial, needed);
    sites.get(site).change(time, needed);
  }

  @Override
  public void jobStopped(int site, long time, long serial) {
    Held held = sites.get(site);
    held.change(time, -requireNonNull(held.bySerial.remove(serial)));
  }

  @Override
  public void siteCrashed(int site, long time) {
    List.copyOf(sites.get(site).bySerial.keySet())
        .forEach(serial -> jobStopped(site, time, serial));
  }

  @Override
  public void siteChanged(int index, long time, double watts, int awakeServers, long used) {
    Site site = federation.site(index);
    int held = sites.get(index).gpus;
    Violation.unless(
        held <= awakeServers * site.gpusPerServer(),
        "%s holds %d GPUs on %d awake servers",
        site.name(),
        held,
        awakeServers);
  }

  @Override
  public void finished(long time, List<@Nullable Node> nodes) {
    end = time;
  }

  /** A crash may lose a site's last readings, so with faults the result may count less. */
  void checkResult(Result result, boolean faulty) {
    for (int index = 0; index < federation.size(); index++) {
      Double share = result.sites().get(index).gpuUtilization();
      double metered =
          share == null ? 0 : share * federation.site(index).gpus() * Time.toSeconds(end);
      double held = sites.get(index).gpuSeconds;
      Violation.unless(
          metered <= held + 1e-3 && (faulty || metered >= held - 1e-3),
          "%s metered %f GPU-seconds of %f",
          federation.site(index).name(),
          metered,
          held);
    }
  }
}
