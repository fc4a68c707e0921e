package dev.isobar.study.size;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import java.util.Arrays;

/** The batch jobs of a workload, in order of arrival. Nothing is simulated. */
final class BatchWork {
  // Core-seconds by origin; the last entry is for jobs that have none.
  private final double[] thisHour;
  private final double[] peakHour;

  private double gpuSecondsThisHour;
  private double peakGpuSeconds;
  private int mostGpus;
  private long hour;
  private long jobs;
  private double seconds;
  private long widest;

  BatchWork(int sites) {
    thisHour = new double[sites + 1];
    peakHour = new double[sites + 1];
  }

  void add(Job job) {
    if (job.arrival() / Time.HOUR != hour) {
      hour = job.arrival() / Time.HOUR;
      Arrays.fill(thisHour, 0);
      gpuSecondsThisHour = 0;
    }
    int origin = job.origin() == Job.NO_ORIGIN ? thisHour.length - 1 : job.origin();
    thisHour[origin] += Cores.toCores(job.cores()) * Time.toSeconds(job.duration());
    peakHour[origin] = Math.max(peakHour[origin], thisHour[origin]);
    gpuSecondsThisHour += job.options().gpus() * Time.toSeconds(job.duration());
    peakGpuSeconds = Math.max(peakGpuSeconds, gpuSecondsThisHour);
    mostGpus = Math.max(mostGpus, job.options().gpus());
    jobs++;
    seconds += Time.toSeconds(job.duration());
    widest = Math.max(widest, job.cores());
  }

  /** Takes in another seed's. */
  void add(BatchWork other) {
    Arrays.setAll(peakHour, origin -> Math.max(peakHour[origin], other.peakHour[origin]));
    peakGpuSeconds = Math.max(peakGpuSeconds, other.peakGpuSeconds);
    mostGpus = Math.max(mostGpus, other.mostGpus);
    jobs += other.jobs;
    seconds += other.seconds;
    widest = Math.max(widest, other.widest);
  }

  boolean isEmpty() {
    return jobs == 0;
  }

  /** In millionths of a core. */
  long widest() {
    return widest;
  }

  /** The most GPUs that one job holds. */
  int mostGpus() {
    return mostGpus;
  }

  /** Like {@link #peakCores}, for GPUs and for all sites together. */
  double peakGpus() {
    return peakGpuSeconds / Math.max(Time.toSeconds(Time.HOUR), meanSeconds());
  }

  double meanSeconds() {
    return seconds / Math.max(1, jobs);
  }

  /** About how many cores of speed 1 the jobs of one site's busiest hour keep busy. */
  double peakCores(int site) {
    int sites = peakHour.length - 1;
    return (peakHour[site] + peakHour[sites] / sites)
        / Math.max(Time.toSeconds(Time.HOUR), meanSeconds());
  }
}
