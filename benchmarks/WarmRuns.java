import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Job;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.Simulation;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Scanner;

/**
 * Simulates one scenario after another in one JVM, for the benchmarks. Each line of input is {@code
 * seconds}, {@code bytes} or {@code digest}, a policy and a scenario's path, and is answered by a
 * number.
 */
final class WarmRuns {
  private static final PolicyCatalog CATALOG = PolicyCatalog.installed();

  public static void main(String[] arguments) {
    for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
      String[] words = input.nextLine().split("\t");
      Scenario scenario =
          ScenarioFile.read(Path.of(words[2])).with("policy", words[1]).scenario(CATALOG);
      System.out.println(
          switch (words[0]) {
            case "seconds" -> seconds(scenario);
            case "bytes" -> bytes(scenario);
            case "digest" -> Simulation.run(scenario, CATALOG).toString().hashCode();
            default -> throw new IllegalArgumentException(words[0]);
          });
    }
  }

  /** The processor time of this thread, which other programs disturb less than the wall time. */
  private static double seconds(Scenario scenario) {
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    Simulation.run(scenario, CATALOG);
    return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9;
  }

  /** What the run keeps on the heap when its last job arrives. */
  private static double bytes(Scenario scenario) {
    long before = liveBytes();
    long[] atLastArrival = {0};
    try (JobStream jobs = scenario.workload().open(scenario.seed())) {
      JobStream watched =
          () -> {
            Job job = jobs.next();
            if (job == null) {
              atLastArrival[0] = liveBytes();
            }
            return job;
          };
      Simulation.run(scenario.withWorkload(seed -> watched), CATALOG);
    }
    return atLastArrival[0] - before;
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
